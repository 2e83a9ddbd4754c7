package speed

import (
	"fmt"
	"slices"

	"github.com/ctcrypto/ctcrypto/aesct"
)

func init() { register(gcmSIVRows) }

func gcmSIVRows() []Row {
	return slices.Concat(gcmSIV(128).rows(false), gcmSIV(256).rows(false))
}

// gcmSIV has no counterpart in the standard library or x/crypto. The rows to
// read it beside are GCM's.
func gcmSIV(bits int) aead {
	algorithm := fmt.Sprintf("aes-%d-gcm-siv", bits)
	return aead{
		name:    fmt.Sprintf("AES-%d-GCM-SIV", bits),
		keySize: bits / 8,
		ours:    aesct.NewGCMSIV,

		opensslSeal: &opensslJob{args: []string{"-aead", "-evp", algorithm}},
	}
}
