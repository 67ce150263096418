-- For wrk: players.lua, with a new Idempotency-Key on each request. The path has no %d.
dofile(debug.getinfo(1, "S").source:match("^@(.*/)") .. "players.lua")

local unkeyed, sent = request, 0

function request()
  sent = sent + 1
  wrk.headers["Idempotency-Key"] = os.time() .. "-" .. sent
  return unkeyed()
end
