-- "Señor" @code@ ${x}; \
return 1
