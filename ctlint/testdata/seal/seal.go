// Package seal uses each AEAD as a program would. A line that ends in a comment
// must be reported, and no other.
package seal

import (
	"crypto/aes"
	"crypto/cipher"

	"github.com/ctcrypto/ctcrypto/aesct"
	"github.com/ctcrypto/ctcrypto/chacha20/chacha20poly1305"
	"github.com/ctcrypto/ctcrypto/chacha20/openssh"
)

var table [256]byte

func inPlace(a cipher.AEAD, nonce, text []byte) []byte { return a.Seal(text[:0], nonce, text, nil) }

//ct:secret key, text, prefix
func Standard(key, nonce, text, prefix, header []byte) {
	block, _ := aes.NewCipher(key)
	a, _ := cipher.NewGCM(block)
	_ = table[a.Seal(prefix, nonce, text, nil)[0]] // reported
	_ = table[a.Seal(nil, nonce, text, nil)[0]]
	_ = table[a.Seal(header, nonce, text, nil)[0]]
	_ = table[a.Seal(text[:0], nonce, text, nil)[0]]
	_ = table[header[0]]
	_ = table[inPlace(a, nonce, text)[0]]
}

//ct:secret key, text, prefix
func GCM(key, nonce, text, prefix, header []byte) {
	a, _ := aesct.NewGCM(key)
	_ = table[a.Seal(prefix, nonce, text, nil)[0]] // reported
	_ = table[a.Seal(nil, nonce, text, nil)[0]]
	_ = table[a.Seal(header, nonce, text, nil)[0]]
	_ = table[a.Seal(text[:0], nonce, text, nil)[0]]
	_ = table[header[0]]
	_ = table[inPlace(a, nonce, text)[0]]
}

//ct:secret key, text, prefix
func GCMSIV(key, nonce, text, prefix, header []byte) {
	a, _ := aesct.NewGCMSIV(key)
	_ = table[a.Seal(prefix, nonce, text, nil)[0]] // reported
	_ = table[a.Seal(nil, nonce, text, nil)[0]]
	_ = table[a.Seal(header, nonce, text, nil)[0]]
	_ = table[a.Seal(text[:0], nonce, text, nil)[0]]
	_ = table[header[0]]
	_ = table[inPlace(a, nonce, text)[0]]
}

//ct:secret key, text, prefix
func ChaCha(key, nonce, text, prefix, header []byte) {
	a, _ := chacha20poly1305.New(key)
	_ = table[a.Seal(prefix, nonce, text, nil)[0]] // reported
	_ = table[a.Seal(nil, nonce, text, nil)[0]]
	_ = table[a.Seal(header, nonce, text, nil)[0]]
	_ = table[a.Seal(text[:0], nonce, text, nil)[0]]
	_ = table[header[0]]
	_ = table[inPlace(a, nonce, text)[0]]
}

//ct:secret key, text, prefix
func XChaCha(key, nonce, text, prefix, header []byte) {
	a, _ := chacha20poly1305.NewX(key)
	_ = table[a.Seal(prefix, nonce, text, nil)[0]] // reported
	_ = table[a.Seal(nil, nonce, text, nil)[0]]
	_ = table[a.Seal(header, nonce, text, nil)[0]]
	_ = table[a.Seal(text[:0], nonce, text, nil)[0]]
	_ = table[header[0]]
	_ = table[inPlace(a, nonce, text)[0]]
}

//ct:secret key, text, prefix
func OpenSSH(key, text, prefix, header []byte) {
	a, _ := openssh.New(key)
	_ = table[a.Seal(prefix, 0, text)[0]] // reported
	_ = table[a.Seal(nil, 0, text)[0]]
	_ = table[a.Seal(header, 0, text)[0]]
	_ = table[a.Seal(text[:0], 0, text)[0]]
	_ = table[header[0]]
}
