// Package sshcrypt decrypts the private section of an OpenSSH key file, as
// OpenSSH's PROTOCOL.key describes it. Timing depends only on the cipher, the
// rounds, lengths, and whether a tag is right.
//
//ct:strict
package sshcrypt

import (
	"github.com/ctcrypto/ctcrypto/internal/ct"
	"github.com/ctcrypto/ctcrypto/keys/internal/bcrypt"
	"github.com/ctcrypto/ctcrypto/keys/internal/des"
)

type mode int

const (
	aesCTR mode = iota
	aesCBC
	aesGCM
	chachaPoly
	tripleDESCBC
)

const tagSize = 16

// A Cipher is one of those that ssh-keygen -Z takes.
//
//ct:public
type Cipher struct {
	name            string
	mode            mode
	keySize, ivSize int

	BlockSize int // a section is a whole number of blocks
	TagSize   int // of the tag that follows it
}

var ciphers = [...]Cipher{
	{"aes128-ctr", aesCTR, 16, 16, 16, 0},
	{"aes192-ctr", aesCTR, 24, 16, 16, 0},
	{"aes256-ctr", aesCTR, 32, 16, 16, 0},
	{"aes128-cbc", aesCBC, 16, 16, 16, 0},
	{"aes192-cbc", aesCBC, 24, 16, 16, 0},
	{"aes256-cbc", aesCBC, 32, 16, 16, 0},
	{"rijndael-cbc@lysator.liu.se", aesCBC, 32, 16, 16, 0},
	{"aes128-gcm@openssh.com", aesGCM, 16, 12, 16, tagSize},
	{"aes256-gcm@openssh.com", aesGCM, 32, 12, 16, tagSize},
	{"chacha20-poly1305@openssh.com", chachaPoly, 64, 0, 8, tagSize},
	{"3des-cbc", tripleDESCBC, 24, 8, 8, 0},
}

// Find returns the cipher of that name, or nil, and reveals no more of the name.
func Find(name []byte) *Cipher {
	for i := range ciphers {
		if ct.EqualBytes(name, []byte(ciphers[i].name)) == 1 { //ct:declassify a format's tag: the name of a cipher
			return &ciphers[i]
		}
	}
	return nil
}

// Open decrypts src into dst, which is as long, and reports whether the tag is
// right. If not, it writes nothing. A cipher that has no tag accepts any passphrase.
//
//ct:secret passphrase
//ct:public salt, rounds
func (c *Cipher) Open(dst, src, tag, passphrase, salt []byte, rounds int) (ok bool) {
	derived := make([]byte, c.keySize+c.ivSize)
	defer clear(derived)
	ct.Do[ct.Medium](func() {
		ct.ClearSlots()
		bcrypt.Key(derived, passphrase, salt, rounds)
		ok = c.decrypt(dst, src, tag, derived[:c.keySize], derived[c.keySize:])
	})
	return ok
}

func (c *Cipher) decrypt(dst, src, tag, key, iv []byte) bool {
	switch c.mode {
	case tripleDESCBC:
		des.DecryptCBC(dst, src, key, iv)
		return true
	case chachaPoly:
		return openChaCha(dst, src, tag, key)
	}
	return openAES(c.mode, dst, src, tag, key, iv)
}
