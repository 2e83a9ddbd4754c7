package sshcrypt

import (
	"bytes"
	"crypto/aes"
	"crypto/cipher"
	"testing"

	"github.com/ctcrypto/ctcrypto/ctlint/cttest"
	"github.com/ctcrypto/ctcrypto/internal/backend"
	"github.com/ctcrypto/ctcrypto/internal/testutil"
)

// Package keys tests each cipher on ssh-keygen's files. These are the carries, and
// the kernels, that those do not reach.
func TestCounterModes(t *testing.T) {
	testutil.EachKernel(t, func(t *testing.T) {
		random := testutil.NewRand(t)
		key, plain, got := random.Bytes(32), random.Bytes(1024), make([]byte, 1024)
		block, err := aes.NewCipher(key)
		must(err)
		for ones := range aes.BlockSize + 1 {
			iv := append(random.Bytes(aes.BlockSize-ones), bytes.Repeat([]byte{0xff}, ones)...)
			cipher.NewCTR(block, iv).XORKeyStream(got, plain)
			if openAES(aesCTR, got, got, nil, key, iv); !bytes.Equal(got, plain) {
				t.Fatalf("CTR is wrong from %x", iv)
			}
		}
		gcm, err := cipher.NewGCM(block)
		must(err)
		nonce := random.Bytes(12)
		sealed := gcm.Seal(nil, nonce, plain, nil)
		src, tag := sealed[:len(plain)], sealed[len(plain):]
		if clear(got); !openAES(aesGCM, got, src, tag, key, nonce) || !bytes.Equal(got, plain) {
			t.Error("GCM is wrong")
		}
		src[500] ^= 1
		if clear(got); openAES(aesGCM, got, src, tag, key, nonce) || !bytes.Equal(got, make([]byte, len(got))) {
			t.Error("GCM opens a changed ciphertext")
		}
	}, backend.AESCBC, backend.GHASH)
}

// What follows bcrypt is traced here, since no export reaches it in a short trace.
// The tags are wrong; with right ones only a call of the same stream is added.
func TestTraces(t *testing.T) {
	testutil.Full(t)
	for _, name := range []string{"aes256-ctr", "aes256-gcm@openssh.com", "chacha20-poly1305@openssh.com"} {
		t.Run(name, func(t *testing.T) {
			c := Find([]byte(name))
			cttest.Check(t, c.keySize+c.ivSize, func(secret []byte) func() {
				dst, src, tag := make([]byte, 32), make([]byte, 32), make([]byte, c.TagSize)
				return func() { c.decrypt(dst, src, tag, secret[:c.keySize], secret[c.keySize:]) }
			})
		})
	}
}
