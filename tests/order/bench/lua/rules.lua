-- A workload: write small rules as source, compile them and apply them.
local half, sum = tonumber(arg[1]), 0
local template = [[
local packet = ...
local function weight(n) return n %% %d + #packet.name end
for i = 1, 3 do
	if packet.port > %d and packet.name ~= "host%d" then
		return { verdict = "pass", cost = weight(i) }
	end
end
return { verdict = "drop", cost = 0 }]]

for i = 1, 100 do
	local n = (i * 7919 + half * 104729) % 1009
	local rule = assert(load(template:format(n + 1, n, i)))
	local result = rule({ port = i * 10, name = "host" .. n })
	sum = sum + result.cost + #result.verdict
end
print(sum)
