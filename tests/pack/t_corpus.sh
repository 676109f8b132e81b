# A fixed sample of what make pack-corpus checks.

atf_test_case sample
sample_head()
{
	atf_set timeout 900
}
sample_body()
{
	here=$(atf_get_srcdir)
	atf_check -o match:'^amd64: [0-9]{3} modules' -e ignore \
	    "$here/corpus.sh" "$here/same" 16
}

atf_init_test_cases()
{
	atf_add_test_case sample
}
