package speed

import (
	stdsha3 "crypto/sha3"

	"github.com/ctcrypto/ctcrypto/hash/sha3"
)

func init() { register(sha3Rows) }

func sha3Rows() []Row {
	// These take 32 bytes of output, and are compared with Go alone.
	shakeRow := func(name string, ours, std func([]byte) [32]byte) Row {
		row := digestRow(name, "", 64, ours, std)
		row.openssl = nil
		return row
	}
	return []Row{
		digestRow("SHA3-224", "sha3-224", 64, sha3.Sum224, stdsha3.Sum224),
		digestRow("SHA3-256", "sha3-256", 64, sha3.Sum256, stdsha3.Sum256),
		digestRow("SHA3-256", "sha3-256", 16384, sha3.Sum256, stdsha3.Sum256),
		digestRow("SHA3-384", "sha3-384", 64, sha3.Sum384, stdsha3.Sum384),
		digestRow("SHA3-512", "sha3-512", 64, sha3.Sum512, stdsha3.Sum512),
		shakeRow("SHAKE128",
			func(in []byte) [32]byte { return [32]byte(sha3.SumSHAKE128(in, 32)) },
			func(in []byte) [32]byte { return [32]byte(stdsha3.SumSHAKE128(in, 32)) }),
		shakeRow("SHAKE256",
			func(in []byte) [32]byte { return [32]byte(sha3.SumSHAKE256(in, 32)) },
			func(in []byte) [32]byte { return [32]byte(stdsha3.SumSHAKE256(in, 32)) }),
	}
}
