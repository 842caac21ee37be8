-- Exercises Lua's compiler, interpreter, collector and libraries.
local function words(count)
  local list, state = {}, 7
  for i = 1, count do
    state = (state * 1103515245 + 12345) & 0x7fffffff
    list[i] = string.rep(string.char(97 + state % 26), 1 + state // 64 % 5) .. state % 97
  end
  return list
end

local function strings()
  local list = words(300)
  table.sort(list, function(a, b) return #a < #b or #a == #b and a < b end)
  local text = table.concat(list, " ")
  local swapped, count = text:gsub("(%a+)(%d+)", "%2:%1")
  local total = 0
  for number in swapped:gmatch("%f[%d]%d+") do total = total + tonumber(number) end
  local packed = string.pack("<i4z>d", total, list[1], count / 7)
  return ("%5d %q %.3f %x %s"):format(count, text:upper():reverse():sub(1, 9),
    select(3, string.unpack("<i4z>d", packed)), total, utf8.len(utf8.char(955, 8364)))
end

local function objects()
  local Vector = {}
  Vector.__index = Vector
  local function new(x, y) return setmetatable({ x = x, y = y }, Vector) end
  Vector.__add = function(a, b) return new(a.x + b.x, a.y + b.y) end
  Vector.__lt = function(a, b) return a:length() < b:length() end
  Vector.__concat = function(a, b) return a.x .. "," .. b.y end
  function Vector:length() return math.sqrt(self.x ^ 2 + self.y ^ 2) end
  local sum, weak = new(0, 0), setmetatable({}, { __mode = "v" })
  for i = 1, 400 do
    weak[i] = new(i % 7, -i / 3)
    sum = sum + new(i % 7, math.floor(i / 3))
  end
  collectgarbage()
  return sum .. sum, new(1, 1) < sum, next(weak)
end

local function control()
  local squares = coroutine.wrap(function()
    for i = 1, 50 do coroutine.yield(i, i * i) end
  end)
  local queue, closed = {}, 0
  for i, square in squares do
    local guard <close> = setmetatable({}, { __close = function() closed = closed + 1 end })
    if i % 3 == 0 then goto continue end
    table.insert(queue, 1, square)
    if #queue > 9 then table.remove(queue) end
    ::continue::
  end
  local _, thrown = pcall(error, { code = closed })
  local _, message = pcall(load("local t = {} return t.a.b", "=chunk"))
  return thrown.code, message, select(2, load("x = = 1", "=bad")), table.unpack(queue)
end

local function chunks()
  local source = "local n = ... local s = 0 while n > 0 do s = s + n % 5 << 1 n = n - 1 end return s"
  return load(string.dump(load(source)), "dumped", "b")(200)
end

for round = 1, tonumber(arg[1]) do
  collectgarbage(round % 2 == 0 and "generational" or "incremental")
  print(strings(), chunks(), objects())
  print(control())
end
