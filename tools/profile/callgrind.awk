# Turn a module's map and callgrind's counts by address into a profile.
#
# usage: awk -f map.awk -f callgrind.awk MAP CALLGRIND_OUT

# A transfer gives its count and target; the next line gives its source.
/^(calls|jump|jcnd)=/ {
	count = substr($1, index($1, "=") + 1) + 0
	is_call = /^calls/
	to = section_at(number($2))
	getline
	from = section_at(number($1))
	# A jump to another section is a tail call.
	if (to && (is_call || from != to))
		calls[name[from] " " name[to]] += count
	next
}

/^0x/ && section_at(number($1)) {
	runs[$1] += $2
}

# The busiest instruction stands for its 16 bytes.
END {
	for (address in runs) {
		at = section_at(number(address))
		offset = number(address) - start[at]
		grain = name[at] " +" (offset - offset % 16)
		if (runs[address] > most[grain])
			most[grain] = runs[address]
	}
	for (pair in calls)
		printf "%s %.0f\n", pair, calls[pair]
	for (grain in most)
		printf "%s %.0f\n", grain, most[grain]
}
