/* The kernel's request decoder. */
#include <atf-c.h>
#include <limits.h>
#include <string.h>

#include "../../sys/kernel/request.h"

static struct request request;

/* Words are written with | for their terminators. */
static const char *
decode(uint32_t verb, const char *text)
{
	static char words[FRAME_MAX];
	size_t size = strlen(text);

	for (size_t i = 0; i < size; i++)
		words[i] = (char)(text[i] == '|' ? '\0' : text[i]);
	return request_decode(verb, words, size, &request);
}

ATF_TC_WITHOUT_HEAD(load);
ATF_TC_BODY(load, tc)
{
	(void)tc;
	ATF_REQUIRE(
	    !decode(VERB_LOAD, "3|m||b|on|1|i|n|-9223372036854775808|s|k||"));
	ATF_CHECK_EQ(request.flags, LOAD_FORCE | LOAD_LAZY);
	ATF_CHECK_STREQ(request.name, "m");
	ATF_CHECK(request.order == NULL);
	ATF_REQUIRE_EQ(request.count, 3);
	ATF_CHECK_EQ(request.properties[0].type, PROP_BOOL);
	ATF_CHECK_EQ(request.properties[1].number, INT64_MIN);
	ATF_CHECK_STREQ(request.properties[2].key, "k");
	ATF_CHECK_STREQ(request.properties[2].string, "");
}

ATF_TC_WITHOUT_HEAD(call);
ATF_TC_BODY(call, tc)
{
	(void)tc;
	ATF_REQUIRE(!decode(VERB_CALL, "f|-2|18446744073709551615|"));
	ATF_CHECK_EQ(request.arguments[0], (unsigned long)-2);
	ATF_CHECK_EQ(request.arguments[1], ULONG_MAX);
	ATF_CHECK_EQ(request.arguments[2], 0);
}

ATF_TC_WITHOUT_HEAD(malformed);
ATF_TC_BODY(malformed, tc)
{
	static const struct {
		uint32_t verb;
		const char *words, *fault;
	} cases[] = {
		{ 0, "", "verb" },
		{ VERB_CALLS + 1, "m|", "verb" },
		{ VERB_UNLOAD, "m", "does not end" },
		{ VERB_UNLOAD, "", "missing" },
		{ VERB_UNLOAD, "m|n|", "too many" },
		{ VERB_SETUP, "0|132120577|.|", "too large" },
		{ VERB_LOAD, "8|m||", "too large" },
		{ VERB_LOAD, "4|m||1|2|3|", "missing" },
		{ VERB_LOAD, "4|m||1|2|3|4294967296|", "too large" },
		{ VERB_LOAD, "0|m||s|k|", "missing" },
		{ VERB_LOAD, "0|m||x|k|1|", "no type" },
		{ VERB_LOAD, "0|m||i|k|9223372036854775808|", "too large" },
		{ VERB_CALL, "f||", "malformed" },
		{ VERB_CALL, "f|-|", "malformed" },
		{ VERB_CALL, "f|1x|", "malformed" },
		{ VERB_CALL, "f|18446744073709551616|", "too large" },
		{ VERB_CALL, "f|99999999999999999999|", "too large" },
		{ VERB_CALL, "f|-9223372036854775809|", "too large" },
		{ VERB_CALL, "f|1|2|3|4|5|6|7|8|9|10|11|", "too many" },
	};

	(void)tc;
	for (size_t i = 0; i < sizeof(cases) / sizeof(cases[0]); i++) {
		const char *fault = decode(cases[i].verb, cases[i].words);

		ATF_CHECK_MSG(fault && strstr(fault, cases[i].fault), "%s: %s",
		    cases[i].words, fault ? fault : "taken");
	}
}

ATF_TP_ADD_TCS(tp)
{
	ATF_TP_ADD_TC(tp, load);
	ATF_TP_ADD_TC(tp, call);
	ATF_TP_ADD_TC(tp, malformed);
	return atf_no_error();
}
