# The portable files: those that setter/export/standalone.c joins into the exported checker and
# validator. They use only the standard library, and compile both as C99 and as C++14.
PORTABLE_HEADERS := \
	$(addprefix common/,attributes.h error.h exit_status.h i18n/message.h i18n/message_parts.h \
		memory.h range.h text/text.h text/utf8.h) \
	$(addprefix puzzle/,board.h cases.h characters.h manhattan.h path_end.h rules.h spacing.h \
		answer_template.h tile_names.h tiles.h) \
	$(addprefix checker/,byte_source.h checker.h compare.h convention.h explain.h \
		explain_format.h explain_moves.h explanation.h hints.h input.h jury_answer.h parse.h \
		parse_labelled.h path_decoder.h reader.h replay.h request.h result.h scanner.h \
		validator.h)
ASSETS += $(PORTABLE_HEADERS) $(wildcard $(PORTABLE_HEADERS:.h=.c))
