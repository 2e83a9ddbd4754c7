package contract

// aes has the contracts of the cipher and its modes.
var aes = []Contract{
	{Functions: `aesct\.expand\w+`, Counts: Counts{"len(key)": OneOf(16, 24, 32)}, Writes: "keys"},
	{Functions: `aesct\.invert\w+`, Counts: Counts{"rounds": aesRounds}, Writes: "inverse"},
	{Functions: `aesct\.(en|de)crypt\w+`, Counts: Counts{"rounds": aesRounds, "len(src)": blocks}, Needs: asLong, Writes: "dst", Same: "dst=src"},
	{Functions: `aesct\.cbc\w+`, Counts: Counts{"rounds": OneOf(10, 12, 14), "len(src)": blocks}, Needs: asLong, Writes: "iv dst", Same: "dst=src"},
	{Functions: `aesct\.(ctr|count)\w+`, Counts: Counts{"rounds": aesRounds, "len(src)": blocks}, Needs: asLong, Writes: "dst", Same: "dst=src"},
	{Functions: `aesct\.(seal|open|sivOpen)\w+`, Counts: Counts{"rounds": aesRounds}, Needs: asLong, Writes: "s dst", Same: "dst=src"},
	{Functions: `aesct\.sivTag\w+`, Counts: Counts{"rounds": aesRounds}, Needs: Needs{"dst": "0"}, Writes: "s"},
	{Functions: `aesct\.sivCrypt\w+`, Counts: Counts{"rounds": aesRounds}, Needs: asLong, Writes: "dst", Same: "dst=src"},
	{Functions: `aesct\.sivDerive\w+`, Counts: Counts{"rounds": OneOf(10, 14)}, Writes: "s derived"},
}

var aesRounds = From(10, 14, 2)
