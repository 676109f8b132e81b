# Read a module's map, the first file, for the script that follows this one.

function number(hex,	value, i)
{
	for (i = 3; i <= length(hex); i++)
		value = value * 16 + index("123456789abcdef", substr(hex, i, 1))
	return value
}

# The section that holds an address, or 0.
function section_at(address,	low, high, middle)
{
	for (high = sections; low < high;) {
		middle = int((low + high + 1) / 2)
		if (start[middle] <= address)
			low = middle
		else
			high = middle - 1
	}
	return low && address < end[low] ? low : 0
}

BEGIN {
	name[0] = "-"
}

NR == FNR {
	if ($1 == "section" && number($3) > 0) {
		start[++sections] = number($2)
		end[sections] = start[sections] + number($3)
		name[sections] = $0
		sub(/^[^\t]*\t[^\t]*\t[^\t]*\t[^\t]*\t/, "", name[sections])
	}
	next
}
