# From the call graphs of gcc -fcallgraph-info=su, print the deepest path: a
# line for each frame, then the total. Hooks and memcpy are the kernel's, and
# count as nothing. Fails on recursion, or on a frame of no fixed size.
# With -v without=FOLDER, the functions in that folder are left out.

BEGIN { FS = "\"" }

/^node/ && !(without != "" && index($4, without)) && match($4, /[0-9]+ bytes/) {
	frame[$2] = substr($4, RSTART, RLENGTH) + 0
	if ($4 ~ /\(dynamic\)/)
		fail($2 " has a frame of no fixed size")
}

/^edge/ {
	if ($4 != "__indirect_call") {
		calls[$2, $4]
		called[$4]
	} else if ((line = source_line($6)) ~ /->order\(/) {
		calls[$2, "kld_order_by_text"]
	} else if (line !~ /(port|source)->[a-z]+\(/) {
		uses_pointer[$2]
	}
}

function fail(message)
{
	print "stack.awk: " message >"/dev/stderr"
	failed = 1
}

# The text at FILE:LINE:COLUMN.
function source_line(place,    part, text)
{
	split(place, part, ":")
	while (part[2]-- > 0)
		getline text <part[1]
	close(part[1])
	return text
}

# A static function that is the handler's, or that nothing calls by name.
function may_be_pointed_at(name)
{
	return name ~ /^arch\/.*:/ || (name ~ /:/ && !(name in called))
}

# A path through a pointer is a guess, and so is any cycle on it.
function depth(name, guessed,    callee, by_name, below, most)
{
	if (name in known)
		return known[name]
	active[name] = 1
	for (callee in frame) {
		by_name = (name, callee) in calls
		if (!by_name &&
		    !(name in uses_pointer && may_be_pointed_at(callee)))
			continue
		if (active[callee]) {
			if (by_name && !guessed)
				fail(callee " is recursive")
		} else if ((below = depth(callee, guessed || !by_name)) > most) {
			most = below
			deepest[name] = callee
		}
	}
	active[name] = 0
	return known[name] = frame[name] + most
}

END {
	for (name in frame) {
		if (depth(name) > total) {
			total = depth(name)
			root = name
		}
	}
	for (name = root; name != ""; name = deepest[name])
		print frame[name], name
	print total, "total"
	exit failed
}
