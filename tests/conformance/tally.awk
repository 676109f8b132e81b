# Count the judge's verdicts on the `total` objects of a `set`, as one row of a
# table; for no set, print the heading. An object without a verdict has failed.
BEGIN {
	FS = "\t"
	classes = split("identical got stub got+stub erratum " \
	    "refused-tls refused-ifunc refused-got", class, " ")
}

{ count[$1]++ }

$1 == "MISMATCH" { print set ": " $2 ": " $3 >"/dev/stderr" }

NR % 1000 == 0 { print set ": " NR " of " total >"/dev/stderr" }

function cell(heading, value)
{
	printf " %" (length(heading) < 5 ? 5 : length(heading)) "s",
	    set == "" ? heading : value
}

END {
	failed = total
	printf "%-20s", set
	cell("objects", total)
	for (i = 1; i <= classes; i++) {
		cell(class[i], count[class[i]] + 0)
		failed -= count[class[i]]
	}
	cell("failed", failed)
	print ""
	exit set != "" && (failed != 0 || total == 0)
}
