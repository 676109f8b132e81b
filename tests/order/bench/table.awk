# Lines of "workload cache misses", for five orders in turn, become a table.
# Both of kobj's orders are also given as a share of lld's better one.

BEGIN {
	print "| Workload | Cache | Input | hfsort | cdsort " \
	    "| kobj, calls | Of lld | kobj, full | Of lld |"
	print "|---|---|--:|--:|--:|--:|--:|--:|--:|"
}

{
	row = $1 " | " $2
	if (!(row in misses))
		rows[++count] = row
	misses[row] = misses[row] " " $3
}

END {
	for (i = 1; i <= count; i++) {
		split(misses[rows[i]], m)
		lld = m[2] < m[3] ? m[2] : m[3]
		printf "| %s | %d | %d | %d | %d | %.3f | %d | %.3f |\n", rows[i],
		    m[1], m[2], m[3], m[4], m[4] / lld, m[5], m[5] / lld
		calls += log(m[4] / lld)
		full += log(m[5] / lld)
	}
	printf "| Geometric mean | | | | | | %.3f | | %.3f |\n",
	    exp(calls / count), exp(full / count)
}
