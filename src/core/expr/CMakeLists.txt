target_sources(fray PRIVATE
    action_list.c arguments.c describe.c evaluate.c formula.c lexer.c names.c parser.c
    requirement.c template.c types.c)
