# Copy a C file, with each bounds or range check made removable: check N
# becomes (KEPT(N) && (check)). Append "N FILE:LINE: check" to a list.
#
# A check is one alternative of an if's condition that compares sizes or tests
# for a fit, where the if then leaves or records a fault.

BEGIN {
	while ((getline line <list) > 0)
		number++
	close(list)
}

{ rest = rest $0 "\n" }

function advance(count, text) {
	text = substr(rest, 1, count)
	rest = substr(rest, count + 1)
	lines += gsub(/\n/, "\n", text)
	return text
}

# The length up to an unmatched parenthesis or, if asked, an outermost ||.
function span(stop_at_or, i, depth, c) {
	for (i = 1; i <= length(rest); i++) {
		c = substr(rest, i, 1)
		if (c == "'")
			i += index(substr(rest, i + 1), "'")
		depth += (c == "(") - (c == ")")
		if (depth < 0 ||
		    (stop_at_or && depth == 0 && substr(rest, i, 2) == "||"))
			return i - 1
	}
}

# Not tests of a kind or of a letter, nor those that only choose a fast path.
function is_check(words) {
	return words ~ / [<>]=? |_overflow\(|kld_(fits|misfit|check)\(/ &&
	    words !~ /(field|role|use|operand|state) [<>]|'|^KLD_LIKELY/
}

function alternative(guards, text, words) {
	words = text = advance(span(1))
	gsub(/[ \t\n]+/, " ", words)
	sub(/^ /, "", words)
	if (!guards || !is_check(words))
		return text
	print ++number, FILENAME ":" lines + 1 ": " words >>list
	return "(KEPT(" number ") && (" text "))"
}

END {
	while (match(rest, /[ \t]if \(/)) {
		printf "%s", advance(RSTART + RLENGTH - 1)
		guards = substr(rest, span(0) + 2, 80) ~ \
		    /^[ {\t\n]*(return|continue|fault|decoder->malformed)/
		printf "%s", alternative(guards)
		while (rest ~ /^\|\|/)
			printf "%s%s", advance(2), alternative(guards)
	}
	printf "%s", rest
}
