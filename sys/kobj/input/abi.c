/*
 * What an object says of itself, and whether that suits the kernel.
 *
 * Build attributes have one form on every CPU: the letter A, then a block for
 * each vendor, which is a length and a name and holds blocks in turn. The one
 * that is about the whole file has pairs of a tag and a number or a string.
 */
#include "input.h"

enum { FORMAT_VERSION = 'A', TAG_FILE = 1, TAG_COMPATIBILITY = 32 };

/* The section is short, so it is read through the window as it comes. */
struct stream {
	struct kld_reader *reader;
	size_t offset, end; /* in the file */
	const unsigned char *next;
	size_t shown;
	bool failed;
};

/* Past the end, or after a failure, every byte is zero. */
KLD_INLINE unsigned
next_byte(struct stream *stream)
{
	if (stream->offset >= stream->end)
		return 0;
	if (stream->shown == 0) {
		stream->shown = stream->end - stream->offset;
		stream->next = kld_view(stream->reader, stream->offset,
		    &stream->shown, 1);
		if (stream->next == NULL) {
			stream->failed = true;
			stream->end = 0;
			return 0;
		}
	}
	stream->offset++;
	stream->shown--;
	return *stream->next++;
}

/* Read a block's length, and give the offset at which the block ends. */
static size_t
block_end(struct stream *stream, size_t start)
{
	unsigned char length[4];

	for (size_t i = 0; i < sizeof(length); i++)
		length[i] = (unsigned char)next_byte(stream);
	return KLD_GET(length) < KLD_CEILING ? start + KLD_GET(length) :
					       stream->end;
}

/* A ULEB128, or 255 if it takes more than a byte. */
KLD_INLINE unsigned char
next_number(struct stream *stream)
{
	unsigned byte = next_byte(stream), number = byte;

	for (; byte & 0x80; number = 0xff)
		byte = next_byte(stream);
	return (unsigned char)number;
}

/* Read a string, and say whether it is the one expected. */
static bool
next_string_is(struct stream *stream, const char *expected)
{
	bool same = true;
	unsigned byte;

	do {
		byte = next_byte(stream);
		same = same && byte == (unsigned char)*expected++;
	} while (byte != 0);
	return same;
}

static void
read_tags(struct stream *stream, size_t end, struct kld_abi *abi)
{
	while (stream->offset < end && stream->offset < stream->end) {
		unsigned tag = next_number(stream);
		unsigned char value = 0;

		if (!cpu_tag_is_text(tag))
			value = next_number(stream);
		if (cpu_tag_is_text(tag) || tag == TAG_COMPATIBILITY)
			next_string_is(stream, "");
		if (tag < KLD_ATTRIBUTES)
			abi->attributes[tag] = value;
	}
}

static bool
read_attributes(struct kld_input *input)
{
	const struct kld_section *section = &input->sections[input->attributes];
	struct stream stream = { .reader = input->reader,
		.offset = section->offset,
		.end = section->offset + section->size };
	bool known = next_byte(&stream) == FORMAT_VERSION;

	while (known && stream.offset < stream.end) {
		size_t end = block_end(&stream, stream.offset);
		bool ours = next_string_is(&stream, CPU_ATTRIBUTES_VENDOR);
		size_t start = stream.offset;

		if (ours && next_byte(&stream) == TAG_FILE)
			read_tags(&stream, block_end(&stream, start),
			    &input->abi);
		while (stream.offset < end && stream.offset < stream.end)
			next_byte(&stream);
	}
	return !stream.failed;
}

static bool
read_prelink_header(struct kld_input *input)
{
	const struct kld_section *section = &input->sections[input->prelink];
	struct kld_prelink_header *header = &input->header;

	if (section->size < KLD_PRELINK_FIRST_TABLE + KLD_PRELINK_PADDING)
		return KLD_MALFORMED(input->context,
		    "its prelinking header is cut short");
	if (!kld_read(input->reader, header, sizeof(*header), section->offset))
		return false;
	if (KLD_LITTLE(header->version) != KLD_PRELINK_VERSION)
		return KLD_FAIL(input->context, KLD_CAUSE_LEFT_OUT, NULL,
		    "it is prelinked in version %u of the format, and this "
		    "loader knows version %u; prelink the original again",
		    KLD_LITTLE(header->version), KLD_PRELINK_VERSION);
	if (KLD_LITTLE(header->section_count) != input->section_count ||
	    KLD_LITTLE(header->symbol_count) !=
		input->sections[input->symbol_table].size /
		    sizeof(struct kld_symbol_record))
		return KLD_MALFORMED(input->context,
		    "it was stripped or rewritten after it was prelinked; "
		    "prelink the original again");
	return CPU_ATTRIBUTES_TYPE == 0 ||
	    kld_read(input->reader, input->abi.attributes, KLD_ATTRIBUTES,
		section->offset + sizeof(*header));
}

static bool
read_assumed_gp(struct kld_input *input)
{
	const struct kld_section *section = &input->sections[input->gp_record];
	unsigned char word[KLD_WORD];

	if (section->size < CPU_GP_RECORD_OFFSET + sizeof(word))
		return KLD_MALFORMED(input->context, "%s is cut short",
		    kld_section_name(input, input->gp_record));
	if (!kld_read(input->reader, word, sizeof(word),
		section->offset + CPU_GP_RECORD_OFFSET))
		return false;
	input->assumed_gp = KLD_GET(word);
	return true;
}

KLD_STAGE bool
kld_read_abi(struct kld_input *input)
{
	_Static_assert(KLD_PRELINK_ATTRIBUTES == KLD_ATTRIBUTES,
	    "a prelinked module keeps them all");

	if (input->prelink != 0)
		return KLD_CONFIG_PRELINKED ?
		    read_prelink_header(input) :
		    KLD_LEFT_OUT(input->context, "prelinking");
	if (!KLD_CONFIG_PLAIN)
		return KLD_LEFT_OUT(input->context, "to be linked");
	if (CPU_GP_RECORD_TYPE != 0 && input->gp_record != 0 &&
	    !read_assumed_gp(input))
		return false;
	return CPU_ATTRIBUTES_TYPE == 0 || input->attributes == 0 ||
	    read_attributes(input);
}

/* A function with no branch to relocate would else load, and run as noise. */
static bool
check_modes(const struct kld_input *input, unsigned features KLD_UNUSED)
{
	const struct kld_symbols *symbols = &input->symbols;

	if (cpu_has_mode(features, 0) && cpu_has_mode(features, CPU_MODE_BIT))
		return true;
	for (uint32_t i = 1; i < symbols->count; i++) {
		const struct kld_symbol *symbol = &symbols->all[i];
		const char *name = kld_symbol_name(symbols, i);

		if ((symbol->flags & KLD_FUNCTION) &&
		    (input->sections[symbol->section].flags & SHF_EXECINSTR) &&
		    !cpu_has_mode(features, symbol->value & CPU_MODE_BIT))
			return KLD_FAIL(input->context, KLD_CAUSE_WRONG_ABI,
			    name,
			    "%s%s is in an instruction set that this CPU "
			    "lacks; build the module for this CPU, or correct "
			    "the port's features",
			    *name != '\0' ? "symbol " : "some of its code",
			    name);
	}
	return true;
}

/* As in ld, an object that has only data suits any kernel. */
KLD_STAGE KLD_OWN_FRAME bool
kld_check_abi(const struct kld_input *input, unsigned features)
{
	const struct kld_abi *abi = &input->abi;
	const char *reason;

	if (!abi->has_code)
		return true;
	if (abi->os >= ELFOSABI_FIRST_ARCH && abi->os != ELFOSABI_STANDALONE &&
	    !CPU_TAKES_OSABI(abi->os))
		return KLD_FAIL(input->context, KLD_CAUSE_WRONG_ABI, NULL,
		    "it is built for another ABI (OSABI %u), such as FDPIC; "
		    "build it as the kernel is built",
		    abi->os);
	if ((reason = cpu_check_abi(abi, features)) != NULL)
		return KLD_FAIL(input->context, KLD_CAUSE_WRONG_ABI, NULL, "%s",
		    reason);
	return check_modes(input, features);
}
