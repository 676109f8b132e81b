# Draw the table of targets.sh: each loader's instructions, as multiples of ours.

function bar(label, times, colour) {
	printf "<rect x='130' y='%d' width='%.1f' height='14' fill='%s'/>\n",
	    y, 36 * times, colour
	printf "<text x='%.1f' y='%d'>%s %.1f</text>\n",
	    136 + 36 * times, y + 12, label, times
	y += 17
}

BEGIN {
	FS = "\t"
	y = 40
	print "<svg xmlns='http://www.w3.org/2000/svg' width='680' height='345'"
	print " font-family='sans-serif' font-size='12'>"
	print "<rect width='680' height='345' fill='white'/>"
	print "<text x='10' y='22' font-weight='bold'>" \
	    "Instructions per load, with kobj as 1 (shorter is better)</text>"
}

NR > 1 {
	printf "<text x='10' y='%d'>%s</text>\n", y + 12, $1
	bar("kobj", 1, "#1b7837")
	if ($4 != "-")
		bar("Linux", 1000 * $4 / $2, "#8fa8c8")
	bar("NetBSD", 1000 * $3 / $2, "#e0a060")
	y += 12
}

END { print "</svg>" }
