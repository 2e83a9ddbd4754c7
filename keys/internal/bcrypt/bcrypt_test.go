package bcrypt

import (
	"bytes"
	"crypto/sha512"
	"encoding/binary"
	"slices"
	"testing"

	//lint:ignore SA1019 It is the oracle.
	oracle "golang.org/x/crypto/blowfish"

	"github.com/ctcrypto/ctcrypto/internal/backend"
	"github.com/ctcrypto/ctcrypto/internal/ct"
	"github.com/ctcrypto/ctcrypto/internal/testutil"
)

func sum(data []byte) []byte {
	digest := sha512.Sum512(data)
	return digest[:]
}

// oracleHash is hash, on x/crypto's Blowfish.
func oracleHash(passphrase, salt []byte) []byte {
	c, err := oracle.NewSaltedCipher(sum(passphrase), sum(salt))
	if err != nil {
		panic(err)
	}
	out := []byte(magic)
	for range 64 {
		oracle.ExpandKey(sum(salt), c)
		oracle.ExpandKey(sum(passphrase), c)
	}
	for block := range slices.Chunk(out, 8) {
		for range 64 {
			c.Encrypt(block, block)
		}
		slices.Reverse(block[:4])
		slices.Reverse(block[4:])
	}
	return out
}

// Package keys tests more rounds and longer keys, against ssh-keygen.
func TestKey(t *testing.T) {
	if testing.Short() {
		t.Skip("slow under an emulator")
	}
	random := testutil.NewRand(t)
	passphrase, salt, key := random.Bytes(200), random.Bytes(16), make([]byte, hashSize)
	hashed := make([]byte, 0, 128)
	for word := range slices.Chunk(sum(passphrase), 4) {
		hashed = binary.NativeEndian.AppendUint32(hashed, binary.BigEndian.Uint32(word))
	}
	want := oracleHash(passphrase, slices.Concat(salt, []byte{0, 0, 0, 1}))
	derive := func() { ct.Do[ct.Medium](func() { Key(key, passphrase, salt, 1) }) }
	if derive(); !bytes.Equal(key, want) {
		t.Errorf("got %x, want %x", key, want)
	}
	testutil.ClearsItsStack(t, derive, passphrase, sum(passphrase), hashed, want)
}

// BenchmarkRound derives what aes256-ctr needs. ssh-keygen takes 16 or 24 rounds.
func BenchmarkRound(b *testing.B) {
	for kernel := range testutil.Kernels(backend.TableScan) {
		b.Run(kernel, func(b *testing.B) {
			for b.Loop() {
				Key(make([]byte, 48), []byte("passphrase"), []byte("salt"), 1)
			}
		})
	}
}
