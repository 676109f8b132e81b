# Turn a module's map and the rows of modstat --calls into a profile.
#
# usage: awk -f map.awk -f arcs.awk MAP CALLS

# A return address may lie just past its section, and Thumb's is odd.
{
	from[FNR] = section_at(number($1) - 2)
	hook[FNR] = number($2)
	to[FNR] = section_at(hook[FNR] - 2)
	count[FNR] = $3
	if (!(to[FNR] in entry) || hook[FNR] < entry[to[FNR]])
		entry[to[FNR]] = hook[FNR]
}

# A section's first hook is its function's. The rest are of inlined functions.
END {
	for (arc in hook) {
		if (hook[arc] == entry[to[arc]])
			calls[name[from[arc]] "\t" name[to[arc]]] += count[arc]
	}
	for (pair in calls)
		printf "%s\t%.0f\n", pair, calls[pair]
}
