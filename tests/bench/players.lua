-- For wrk. After "--": the number of players, a method, and a path and a body in which each %d is a random player.
dofile(debug.getinfo(1, "S").source:match("^@(.*/)") .. "post.lua")

function init(args)
  players, method, path, body = tonumber(args[1]), args[2], args[3], args[4]
  math.randomseed(os.time())
end

function request()
  local first = math.random(players)
  local second = (first + math.random(players - 1) - 1) % players + 1
  return wrk.format(method, path:format(first), nil, body and body:format(first, second))
end
