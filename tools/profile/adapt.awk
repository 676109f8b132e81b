# Adapt the profile of an instrumented build to the plain build, in which the
# compiler has inlined more functions, and has cloned and split others.
#
# usage: awk -f map.awk -f adapt.awk PLAIN_MAP PROFILE

function original(section)
{
	gsub(/\.(constprop|isra|part)\.[0-9]+/, "", section)
	return section
}

# The plain build's section for a function, or else the name as it is.
function counterpart(section)
{
	if (section in kept || !(original(section) in copy))
		return section
	return copy[original(section)]
}

function add(caller, callee, count)
{
	if (!((caller, callee) in calls)) {
		callers[callee, ++caller_count[callee]] = caller
		callees[caller, ++callee_count[caller]] = callee
	}
	calls[caller, callee] += count
}

# Its callers make an inlined function's calls, each in proportion.
function inline(body,	total, i, j, caller, callee)
{
	inlined[body]
	for (i = 1; i <= caller_count[body]; i++) {
		if (!(callers[body, i] in inlined))
			total += calls[callers[body, i], body]
	}
	for (i = 1; i <= caller_count[body]; i++) {
		caller = callers[body, i]
		for (j = 1; j <= callee_count[body]; j++) {
			callee = callees[body, j]
			if (!(caller in inlined) && !(callee in inlined))
				add(caller, callee, calls[body, callee] * \
				    calls[caller, body] / total)
		}
	}
}

BEGIN {
	kept["-"]
}

FNR == 1 {
	for (i = 1; i <= sections; i++) {
		kept[name[i]]
		if (name[i] == original(name[i]) || !(original(name[i]) in copy))
			copy[original(name[i])] = name[i]
	}
}

{
	split($0, field, "\t")
	called[FNR] = counterpart(field[2])
	add(counterpart(field[1]), called[FNR], field[3])
	heat[called[FNR]] += field[3]
}

END {
	for (i = 1; i <= FNR; i++) {
		if (!(called[i] in kept) && !(called[i] in inlined))
			inline(called[i])
	}
	# Nothing tells whether another copy ran, so it gets half of the calls.
	for (i = 1; i <= sections; i++) {
		first = copy[original(name[i])]
		if (first in heat && !(name[i] in heat))
			add(first, name[i], heat[first] / 2)
	}
	for (pair in calls) {
		split(pair, field, SUBSEP)
		if (field[1] in kept && field[2] in kept)
			printf "%s\t%s\t%.0f\n", field[1], field[2],
			    calls[pair] < 1 ? 1 : calls[pair]
	}
}
