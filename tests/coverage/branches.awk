# Count the branches taken in the loader and the handlers, from the JSON of
# llvm-cov export. Each condition has two, and one is taken if any target's
# build takes it. A condition in a macro counts once for each use of the macro.
# Those not taken are listed in the file that "missed" names.

BEGIN {
	RS = "{\"branches\":"
	GOAL = 95
}

# The items of the array of arrays that begins a text.
function rows(text, result) {
	if (text ~ /^\[\]/)
		return 0
	return split(substr(text, 3, index(text, "]]") - 3), result, /\],\[/)
}

function after(key) {
	return substr($0, index($0, "\"" key "\":") + length(key) + 3)
}

# A place in a function, by way of each macro that it lies in.
function place(view, line, column) {
	if (view == 0)
		return file ":" line ":" column
	return place(parent[view], site_line[view], site_column[view]) \
	    ">" line ":" column
}

/"filenames":/ {
	split(after("filenames"), field, "\"")
	file = field[2]
	sub(/.*\/\.\.\//, "", file)
	sub(/.*\/sys\//, "sys/", file)
	sub(/.*\/arch\//, "arch/", file)
	if (file !~ /^(sys\/kobj|arch)\//)
		next
	for (i = rows(after("regions"), row); i > 0; i--) {
		split(row[i], field, ",")
		if (field[8] == 1) {
			parent[field[7]] = field[6]
			site_line[field[7]] = field[1]
			site_column[field[7]] = field[2]
		}
	}
	for (i = rows($0, row); i > 0; i--) {
		split(row[i], field, ",")
		key = place(field[7], field[1], field[2]) "-" field[3] ":" field[4]
		count[key " true"] += field[5]
		count[key " false"] += field[6]
	}
}

function report(name, some, all) {
	return sprintf("%-28s %4d of %4d %6.1f%%", name, some, all,
	    100 * some / all)
}

END {
	list = "sort -t: -k1,1 -k2,2n >'" missed "'"
	printf "" | list
	for (key in count) {
		file = substr(key, 1, index(key, ":") - 1)
		branches[file]++
		taken[file] += count[key] != 0
		if (count[key] == 0)
			print key | list
	}
	for (file in branches) {
		print report(file, taken[file], branches[file]) | "sort"
		all_taken += taken[file]
		all += branches[file]
	}
	close("sort")
	print report("branches taken", all_taken, all)
	print "Those not taken are in " missed
	exit 100 * all_taken < GOAL * all
}
