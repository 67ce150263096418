-- For wrk. After "--": the number of players, a method, and a path and a body in which each %d is a random player.
-- With a number of groups after those, both players are of one group.
dofile(debug.getinfo(1, "S").source:match("^@(.*/)") .. "post.lua")

function init(args)
  players, method, path, body = tonumber(args[1]), args[2], args[3], args[4]
  groups = tonumber(args[5] or 1)
  math.randomseed(os.time())
end

function request()
  local first = math.random(players)
  local second = (first + groups * math.random(players / groups - 1) - 1) % players + 1
  return wrk.format(method, path:format(first), nil, body and body:format(first, second))
end
