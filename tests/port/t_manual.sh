# docs/porting.md, followed to the letter.

# Print the manual's first block of code in LANGUAGE.
block()
{
	awk -v start="\`\`\`$1" '
	    inside && $0 == "```" { exit }
	    inside { print }
	    $0 == start { inside = 1 }' "$KOBJ_SOURCE/docs/porting.md"
}

atf_test_case listing_is_the_file
listing_is_the_file_body()
{
	block c >listing.c
	atf_check diff listing.c "$KOBJ_SOURCE/docs/porting/port.c"
}

atf_test_case commands_load_a_module
commands_load_a_module_body()
{
	ln -s "$KOBJ_SOURCE/sys" "$KOBJ_SOURCE/arch" "$KOBJ_SOURCE/docs" .
	block sh >commands
	atf_check -o inline:'Hello from a module\n' sh -e commands

	echo 'void absent(void); void hello(void) { absent(); }' >bad.c
	atf_check cc -c bad.c
	atf_check -s exit:1 -e match:absent ./kernel <bad.o
}

atf_test_case new_cpu_agrees_with_lld
new_cpu_agrees_with_lld_body()
{
	ln -s "$KOBJ_SOURCE/sys" "$KOBJ_SOURCE/docs" .
	atf_check cc -Isys/include -Idocs/porting/i386 -o link_text \
	    sys/kobj/*.c docs/porting/port.c "$KOBJ_SOURCE/tests/port/link_text.c"
	cat >input.s <<-'EOF'
	here:	call	puts
		call	puts@PLT
		.long	here + 3, puts - 5, puts - . + 7
	EOF
	atf_check clang-19 --target=i386-none-elf -c input.s
	atf_check ld.lld-19 -e 0 -Ttext=0x10000 --defsym=puts=0xc0001000 \
	    --oformat=binary -o expected input.o
	atf_check -o file:expected ./link_text <input.o
}

atf_init_test_cases()
{
	atf_add_test_case listing_is_the_file
	atf_add_test_case commands_load_a_module
	atf_add_test_case new_cpu_agrees_with_lld
}
