# shellcheck shell=sh
# The rules of order files.

# shellcheck source=tests/order/common.sh
. "$(atf_get_srcdir)/common.sh"

cxx_functions_and_variables()
{
	cat >m.cc <<-END
		int a = 1, b = 2, y, z;
		extern const int p = 3, q = 4;
		int foo() { return a; }
		int bar() { return b; }
		int main() { return foo() + bar(); }
	END
	atf_check g++ -c -ffunction-sections -fdata-sections m.cc
	orders '' '_Z3foov _Z3barv main'
	in_order .rodata.p .rodata.q .data.a .data.b .bss.y .bss.z
	orders '_Z3barv\n_Z3foov\nz\nb\nq\n' '_Z3barv _Z3foov main'
	in_order .rodata.q .rodata.p .bss.z .data.b .data.a .bss.y
	orders 'bar()\n' '_Z3foov _Z3barv main' 'order:1: .*as nm prints it'
}

names()
{
	module a b c d
	orders 'c\n.text.b\n' 'c b a d'
	orders 'a\n*\nb\n' 'a c d b'
	orders '*\nb\na\n' 'c d b a'
	orders '# nothing\n\n' 'a b c d'
	# A function named exit is in no class of that name.
	module a exit exit.f
	orders '*\n.text.exit.*\na\n' 'exit exit.f a'
}

globs()
{
	module a hot.x b hot.y c
	orders '.text.hot.*\n' 'hot.x hot.y a b c'
	orders '.text.hot.*\nb\nhot.x\n' 'hot.y b hot.x a c'
	orders '*y\n.text.hot.?\n.text.[!a]\n' 'hot.y hot.x b c a'
	# A glob that is always beaten has still matched.
	orders 'c\n*c\n' 'c a hot.x b hot.y'
	orders 'hot.*\n.text.[a\n' 'a hot.x b hot.y c' \
	    'order:1: .*matches nothing' 'order:2: .*matches nothing'
}

name_that_looks_like_more()
{
	use amd64
	printf '.section "%s", "ax"\nnop\n' .text.a '.text.[a]' '.text.b c' \
	    '.text.x#y' '.text.{}' | assemble
	orders '.text.{}\n.text.x#y # z\n.text.b c\n*\n.text.[a]\n' \
	    '{} x#y b c a [a]'
}

# words SEED COUNT TOKEN...: distinct strings of up to five tokens.
words()
{
	awk 'BEGIN {
		srand(ARGV[1])
		for (i = 0; i < ARGV[2] + 0; i++) {
			word = ""
			for (n = int(rand() * 5); n >= 0; n--)
				word = word ARGV[3 + int(rand() * (ARGC - 3))]
			if (!seen[word]++)
				print word
		}
	}' "$@"
}

globs_match_as_the_shell_does()
{
	use amd64
	words 1 150 a b c - ']' >names
	sed 's/.*/.section ".text.&", "ax"; nop/' names | assemble
	for seed in $(seq 20); do
		words "$seed" 12 a b '*' '*' '?' '[ab]' '[!a]' '[b-c]' '[]a]' \
		    '[a-]' '[!]-]' | grep '[*?[]' >globs
		while read -r name; do
			rank=0
			while read -r glob; do
				# shellcheck disable=SC2254 # it is a pattern
				case $name in $glob) break ;; esac
				rank=$((rank + 1))
			done <globs
			echo $rank "$name"
		done <names | sort -s -n -k 1,1 | cut -d ' ' -f 2 >wanted
		sed 's/^/.text./' globs >order
		atf_check -o save:map -e ignore kobj link --order order m.o
		atf_check_equal "$(paste -s -d ' ' wanted)" "$(sequence)"
	done
}

as_people_save_it()
{
	module a b c
	for text in 'c\r\nb\r\n' 'c\rb\r' 'c\nb' '\0357\0273\0277c\nb\n' \
	    '\n\n  c\t\n\n\tb  \n\n' '# a\nc # a\n  # a\nb\t#a' 'c\nb\r\n\032' \
	    '\0357\0273\0277# a\nc\n\0357\0273\0277b\n'; do
		orders "$text" 'c b a'
	done
	for end in '\n' '\r\n' '\r'; do
		orders "# a$end${end}x${end}c" 'c a b' "order:3: warning: 'x'"
	done
}

warnings()
{
	module a b c
	orders 'c\nx\nb\n' 'c b a' "^m.o: order:2: warning: 'x' matches nothing$"
	orders 'c\nb\nc\n' 'c b a' "order:3: warning: 'c' repeats line 1"
	orders '*\na\n*\n' 'b c a' 'order:3: .* repeats line 1'
	orders '*c\nb\n*c\n' 'c b a' 'order:3: .* repeats line 1'
	orders 'c b\n' 'a b c' 'order:1: .*one name a line'
	orders '%s\033[2J\n' 'a b c' "'%s.x1b.2J' matches nothing"

	{
		functions_of 4 a b c
		echo 'second: .long import; .comm common, 4'
		echo '.section .note.x; unloaded: .long 0'
	} | assemble
	orders 'second\nb\nc\n' 'c b a' \
	    "order:3: .*'c' shares a section with line 1.*-ffunction-sections"
	orders 'c\nb\nsecond\n' 'c b a' "order:3: .*'second' shares .* line 1"
	orders 'import\ncommon\nunloaded\n' 'a b c' \
	    'order:1: .*undefined' 'order:2: .*common' 'order:3: .*not loaded'
}

more_lines_than_sections()
{
	module a b c
	{ echo c && seq 100 && echo b; } >order
	atf_check -o save:map -e save:stderr kobj link --order order m.o
	atf_check_equal 'c b a' "$(sequence)"
	atf_check -o inline:'50\n' grep -c 'matches nothing' stderr
	atf_check -o match:'100 lines in all had no effect' tail -n 1 stderr
}

statics_of_one_name_move_together()
{
	use amd64
	for name in x y; do
		{
			functions_of 4 "${name}1" "${name}2"
			echo 'helper: nop'
		} | assemble
		mv m.o $name.o
	done
	atf_check ld -r -o m.o x.o y.o
	orders 'helper\n' 'x2 y2 x1 y1'
}

linker_scripts()
{
	module a b
	for text in 'SECTIONS\n{\n.text : { *(.text.b) }\n}' \
	    '.text : {\n*(.text.b)\n}' '.text :\n{' '*(.text.b .text.a)' \
	    '/* b first */' 'KEEP (*(x))' 'ENTRY(b)' 'm.o(.text.b)' \
	    '. = ALIGN(8);'; do
		saved order "b\n\n$text\n"
		refused 'order:3: .*linker script' --order order
	done
}

not_text()
{
	module a b
	for encoding in UTF-16 UTF-16LE UTF-16BE UTF-32; do
		printf 'b\na\n' | iconv -t $encoding >order
		refused 'order:1: .*UTF-16' --order order
	done
	refused 'm.o:1: binary' --order m.o
}

limits()
{
	module a b
	printf 'a\n%08193d\n' 0 >order
	refused 'order:2: .*limit of 8192' --order order
	head -c $(((1 << 26) + 1)) /dev/zero | tr '\0' '\n' >order
	atf_check -s exit:1 -e match:'order.*limit' kobj link --order order m.o

	# Thousands of stars are alive at each of thousands of bytes.
	long=$(printf %04000d 0)
	seq 100 | sed "s/.*/.section .text.$long&, \"ax\"; nop/" | assemble
	echo "$long" | sed 's/0/*0/g' >order
	refused 'order:1: globs are past the limit' --order order
}

# Trying each glob on each section would be far past the limit on steps.
many_names_and_globs()
{
	use amd64
	seq 70000 | sed 's/.*/.section .text.f&_, "ax"; f&_: nop/' | assemble
	seq 70000 | sed 's/.*/f&_/' | shuffled 1 >wanted
	for form in '&' '.text.&' '.text.&*' '*.&' '*&*'; do
		sed "s/.*/$form/" wanted >order
		atf_check -o save:map kobj link --order order m.o
		sequence | tr ' ' '\n' >found
		atf_check cmp wanted found
	done
}

atf_init_test_cases()
{
	add cxx_functions_and_variables
	add names
	add globs
	add name_that_looks_like_more
	add globs_match_as_the_shell_does
	add as_people_save_it
	add warnings
	add more_lines_than_sections
	add statics_of_one_name_move_together
	add linker_scripts
	add not_text
	add limits
	add many_names_and_globs
}
