-- A workload: patterns, tables, closures, coroutines and a sort.
local half, counts, sum = tonumber(arg[1]), {}, 0
local Record = {}
Record.__index = Record

function Record:describe()
	return ("%s=%d"):format(self.word:upper(), self.count)
end

local lines = coroutine.wrap(function()
	for i = 1, 150 do
		local n = (i * 7919 + half * 104729) % 1009
		coroutine.yield(("get /w%d/p%x from h%d"):format(n % 37, n, i % 11))
	end
end)

for line in lines do
	local records = {}
	for word in line:gsub("/", " "):gmatch("%w+") do
		counts[word] = (counts[word] or 0) + 1
		table.insert(records,
		    setmetatable({ word = word, count = counts[word] }, Record))
	end
	table.sort(records, function(a, b) return a.word < b.word end)
	for i, record in ipairs(records) do
		records[i] = select(2, pcall(record.describe, record))
	end
	sum = sum + #table.concat(records, ",")
end
print(sum)
