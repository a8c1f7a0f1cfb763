variables:
  heat: { type: int, doc: The heat. }
functions:
  KilnLog: { doc: Logs., params: { hKiln: kiln, pFormat: string }, variadic: true }
  KilnLogList: { doc: Logs., params: { hKiln: kiln, arguments: va_list } }
  KilnHeat: { doc: Gives the heat., params: { hKiln: kiln, pCode: { type: result, dir: out, role: result } }, returns: int }
