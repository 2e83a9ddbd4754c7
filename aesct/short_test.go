package aesct

import (
	"crypto/aes"
	"crypto/cipher"
	"fmt"
	"testing"
)

// BenchmarkShortCTR times a series of short writes, beside Go.
func BenchmarkShortCTR(b *testing.B) {
	key, buf := make([]byte, 16), make([]byte, 1024)
	for _, n := range []int{1, 16, 32, 50, 64, 100, 128, 240, 256, 500, 1024} {
		for name, s := range map[string]cipher.Stream{"ours": must(NewCTR(key, key)), "Go": cipher.NewCTR(must(aes.NewCipher(key)), key)} {
			b.Run(fmt.Sprint(n, "/", name), func(b *testing.B) {
				for b.Loop() {
					s.XORKeyStream(buf, buf[:n])
				}
			})
		}
	}
}

// BenchmarkSetUp times what protocols do with a new key, beside Go.
func BenchmarkSetUp(b *testing.B) {
	block := make([]byte, BlockSize)
	for _, size := range []int{16, 32} {
		key := make([]byte, size)
		run := func(name string, op func()) {
			b.Run(fmt.Sprint(8*size, "/", name), func(b *testing.B) {
				for b.Loop() {
					op()
				}
			})
		}
		run("NewGCM", func() { must(NewGCM(key)) })
		run("NewCTR", func() { must(NewCTR(key, block)) })
		for _, side := range []struct {
			name      string
			newCipher func([]byte) (cipher.Block, error)
		}{{"ours", NewCipher}, {"Go", aes.NewCipher}} {
			run("Encrypt/"+side.name, func() { must(side.newCipher(key)).Encrypt(block, block) })
			run("cipher.NewGCM/"+side.name, func() { must(cipher.NewGCM(must(side.newCipher(key)))) })
			run("cipher.NewCTR/"+side.name, func() { cipher.NewCTR(must(side.newCipher(key)), block) })
		}
	}
}
