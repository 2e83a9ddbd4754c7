package speed

import (
	"crypto/aes"
	"crypto/cipher"
	"fmt"
	"slices"

	"github.com/ctcrypto/ctcrypto/aesct"
)

func init() { register(aesRows) }

func aesRows() []Row {
	return slices.Concat(gcm(128).rows(true), gcm(256).rows(true))
}

func gcm(bits int) aead {
	const caveat = "Its GCM sets the key for every message, which costs it about 6% at 16 KiB."
	algorithm := fmt.Sprintf("aes-%d-gcm", bits)
	return aead{
		name:    fmt.Sprintf("AES-%d-GCM", bits),
		keySize: bits / 8,
		ours:    func(key []byte) (cipher.AEAD, error) { return aesct.NewGCM(key) },
		std:     func(key []byte) (cipher.AEAD, error) { return cipher.NewGCM(must(aes.NewCipher(key))) },

		opensslSeal: &opensslJob{args: []string{"-aead", "-evp", algorithm}, caveat: caveat},
		opensslOpen: &opensslJob{args: []string{"-aead", "-decrypt", "-evp", algorithm}, caveat: caveat},
	}
}
