# Write a module of 1,500 functions, with -v linkage=static or without. Each
# stirs a number and a variable, and calls another; run_all() calls them all.

BEGIN {
	count = 1500
	print "#include <sys/module.h>"
	print "MODULE(MODULE_CLASS_MISC, large, 0);"
	print "static int large_modcmd(modcmd_t c, void *p) { return 0; }"
	print "static unsigned state = 1;"
	for (i = 0; i < count; i++) {
		printf "%s __attribute__((noinline)) ", linkage
		printf "unsigned step_%d(unsigned x) {\n", i
		printf "\tstate = (state ^ x >> %d) * %du + %du;\n", i % 7 + 1,
		    2654435 * i + 40503, 1299709 * i + 7919
		printf "\treturn %s + (x ^ x << %d);\n}\n",
		    i ? "step_" int(i / 3) "(state + x)" : "state", i % 5 + 1
	}
	print "static unsigned (*const steps[])(unsigned) = {"
	for (i = 0; i < count; i++)
		print "\tstep_" i ","
	print "};\nint run_all(unsigned x) {"
	print "\tfor (int i = 0; i < " count "; i++)\n\t\tx = steps[i](x);"
	print "\treturn x;\n}"
}
