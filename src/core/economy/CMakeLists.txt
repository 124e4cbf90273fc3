target_sources(fray PRIVATE
    merchant.c trade.c transfer.c)
