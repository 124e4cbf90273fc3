target_sources(fray PRIVATE
    action_list.c describe.c evaluate.c lexer.c names.c parser.c types.c)
