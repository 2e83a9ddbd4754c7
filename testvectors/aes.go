package testvectors

import (
	"cmp"
	"crypto/cipher"
	"errors"

	"github.com/ctcrypto/ctcrypto/aesct"
	"github.com/ctcrypto/ctcrypto/internal/backend"
)

func init() { register(aesSets) }

func aesSets() []set {
	gcm := []*backend.Primitive{backend.AESGCM, backend.AES, backend.GHASH}
	return []set{
		define("aes-ecb", ecbRecord{repeats: 1}, backend.AES),
		define("aes-ecb-monte", ecbRecord{repeats: 1000}, backend.AES),
		define("aes-gcm", aeadRecord{create: newGCM}, gcm...),
		define("aes-gcm-lengths", aeadSweep{create: newGCM}, gcm...),
	}
}

func newGCM(key []byte, nonceSize, tagSize int) (cipher.AEAD, error) {
	if tagSize == 4 || tagSize == 8 {
		return nil, skip("GCM tags of 4 and 8 bytes are too easy to forge, and are not offered")
	}
	return aesct.NewGCMWithSizes(key, nonceSize, tagSize)
}

// An ecbRecord holds blocks before and after so many encryptions. It is
// checked in both directions, whatever its op.
type ecbRecord struct {
	repeats    int
	Op         direction `field:"op,optional"`
	Key        hexBytes  `field:"key"`
	Plaintext  hexBytes  `field:"plaintext"`
	Ciphertext hexBytes  `field:"ciphertext"`
}

func (r *ecbRecord) validate() error {
	if len(r.Plaintext) == 0 || len(r.Plaintext)%aesct.BlockSize != 0 {
		return errors.New(`field "plaintext": want one or more blocks of 16 bytes`)
	}
	return r.Ciphertext.sized("ciphertext", len(r.Plaintext))
}

func (r *ecbRecord) check() error {
	block, err := aesct.NewCipher(r.Key)
	if err != nil {
		return err
	}
	encrypted := append([]byte(nil), r.Plaintext...)
	decrypted := append([]byte(nil), r.Ciphertext...)
	for i := 0; i < len(encrypted); i += aesct.BlockSize {
		for range r.repeats {
			block.Encrypt(encrypted[i:], encrypted[i:])
			block.Decrypt(decrypted[i:], decrypted[i:])
		}
	}
	return cmp.Or(
		expect("the ciphertext", encrypted, r.Ciphertext),
		expect("the plaintext", decrypted, r.Plaintext))
}
