package aesct

import (
	"crypto/cipher"
	"crypto/rand"
	"fmt"

	"github.com/ctcrypto/ctcrypto/internal/buffer"
	"github.com/ctcrypto/ctcrypto/internal/ct"
)

// NewGCMWithRandomNonce returns AES-GCM that chooses its own nonces, for a key of
// 16, 24 or 32 bytes. Its messages are those of [cipher.NewGCMWithRandomNonce]:
// a 12-byte nonce from crypto/rand, the ciphertext, and a 16-byte tag.
//
// So NonceSize is 0 and Overhead is 28, and Seal and Open panic unless their
// nonce is empty. To work in place, pass the input cut to no length as dst.
//
// Seal at most 2^32 messages under a key, or two nonces may be equal. A message
// holds at most 2^36 - 32 bytes.
func NewGCMWithRandomNonce(key []byte) (cipher.AEAD, error) {
	var k gcmKey
	if err := k.expand(key); err != nil {
		return nil, err
	}
	return &randomNonceGCM{*newGCM(k, gcmNonceSize, gcmTagSize)}, nil
}

// randomNonceGCM is the cipher.AEAD whose messages start with their nonce.
type randomNonceGCM struct{ gcm gcm }

func (*randomNonceGCM) NonceSize() int { return 0 }

func (*randomNonceGCM) Overhead() int { return gcmNonceSize + gcmTagSize }

// Format keeps the key out of anything that fmt prints.
func (r *randomNonceGCM) Format(f fmt.State, verb rune) { r.gcm.Format(f, verb) }

//ct:appends dst
func (r *randomNonceGCM) Seal(dst, nonce, plaintext, additionalData []byte) []byte {
	checkNoNonce(len(nonce))
	r.gcm.checkSeal(gcmNonceSize, len(plaintext), len(additionalData))
	whole, out := buffer.Extend(dst, r.Overhead()+len(plaintext))
	buffer.CheckAEAD("aesct", out, plaintext, additionalData)

	var fresh [gcmNonceSize]byte
	rand.Read(fresh[:])
	body := out[gcmNonceSize:]
	ct.WithDIT(func() {
		if buffer.Overlap(out, plaintext) { // In place, the text must make way for the nonce.
			plaintext = body[:copy(body, plaintext)]
		}
		r.gcm.Seal(body[:0], fresh[:], plaintext, additionalData)
		copy(out, fresh[:])
	})
	return whole //ct:declassify a sealed message is made to be sent
}

func (r *randomNonceGCM) Open(dst, nonce, ciphertext, additionalData []byte) ([]byte, error) {
	checkNoNonce(len(nonce))
	n := len(ciphertext) - r.Overhead()
	if err := r.gcm.checkOpen(gcmNonceSize, n, len(additionalData)); err != nil {
		return nil, err
	}
	whole, out := buffer.Extend(dst, n)
	buffer.CheckAEAD("aesct", out, ciphertext, additionalData)

	var authentic ct.Choice
	ct.WithDIT(func() {
		var s gcmState
		r.gcm.start(&s, ciphertext[:gcmNonceSize])
		body, tag := ciphertext[gcmNonceSize:][:n], ciphertext[gcmNonceSize+n:]
		if buffer.Overlap(out, body) { // The kernels work exactly in place, or apart.
			body = out[:copy(out, body)]
		}
		r.gcm.key.crypt(opening, &s, out, body, additionalData)
		authentic = ct.EqualTag(tag, &s.tag)
	})
	if authentic == 0 { //ct:declassify the verdict is Open's result
		clear(out)
		return nil, errOpen
	}
	return whole, nil
}

func checkNoNonce(n int) {
	if n != 0 {
		panic("aesct: non-empty nonce passed to GCMWithRandomNonce")
	}
}
