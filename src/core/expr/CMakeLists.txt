target_sources(fray PRIVATE
    condition.c describe.c evaluate.c lexer.c parser.c text.c types.c vocabulary.c words.c)
