package contract

// aesVector has the contracts of AES without its instructions.
var aesVector = []Contract{
	{Functions: `aesct/internal/vector\.subBytes`, Writes: "block"},
	{Functions: `aesct/internal/vector\.\w+Key`, Counts: Counts{"rounds": eachRounds}, Writes: "key"},
	{Functions: `aesct/internal/vector\.\w+Each`, Counts: Counts{"rounds": eachRounds, "len(src)": AtLeast(16, 16)}, Needs: asLong, Writes: "dst", Same: "dst=src"},
	{Functions: `aesct/internal/vector\.encryptChain`, Counts: Counts{"rounds": eachRounds, "len(src)": AtLeast(16, 16)}, Needs: asLong, Writes: "iv dst", Same: "dst=src"},
	{Functions: `aesct/internal/vector\.\w+Sliced`, Counts: Counts{"rounds": eachRounds, "len(src)": AtLeast(128, 128)}, Needs: asLong, Writes: "dst", Same: "dst=src"},
}

var eachRounds = OneOf(10, 12, 14)
