package bcrypt

import (
	"bytes"
	"crypto/sha512"
	"encoding/binary"
	"slices"
	"testing"
	"unsafe"

	oracle "golang.org/x/crypto/blowfish"

	"github.com/ctcrypto/ctcrypto/internal/backend"
	"github.com/ctcrypto/ctcrypto/internal/ct"
	"github.com/ctcrypto/ctcrypto/internal/testutil"
)

// Every box gets every index, with both arrays against guard pages.
func TestPickFindsEveryEntry(t *testing.T) {
	testutil.EachKernel(t, func(t *testing.T) {
		random, outs, tables := testutil.NewRand(t), testutil.NewGuarded(t, 16), testutil.NewGuarded(t, 4096)
		for _, place := range testutil.Placements {
			out := (*[4]uint32)(unsafe.Pointer(&place(outs, random.Bytes(16))[0]))
			boxes := (*table)(unsafe.Pointer(&place(tables, random.Bytes(4096))[0]))
			for i := range uint32(2 * boxWords) {
				x := i%boxWords*0x01010101 ^ i/boxWords*0x35c69a00
				pick(ct.NoDump{}, backend.TableScan.Select(), out, boxes, x)
				for j, got := range out {
					if got != boxes[byte(x>>(8*j))][j] {
						t.Fatalf("index %#x: wrong entry in column %d", x, j)
					}
				}
			}
		}
	}, backend.TableScan)
}

// One expansion reads all of pi, and writes all of the state.
func TestExpand(t *testing.T) {
	testutil.EachKernel(t, func(t *testing.T) {
		var key, salt digest
		key.set([]byte("key"))
		salt.set([]byte("salt"))
		c := &blowfish{kernel: backend.TableScan.Select()}
		for i, word := range pi {
			*c.word(i) = word
		}
		expand(ct.NoDump{}, c, &key, &salt)
		want, block := salted([]byte("key"), []byte("salt")), make([]byte, 8)
		var l, r uint32
		for range 500 {
			want.Encrypt(block, block)
			if l, r = encrypt(ct.NoDump{}, c, l, r); uint64(l)<<32|uint64(r) != binary.BigEndian.Uint64(block) {
				t.Fatalf("got %08x%08x, want %x", l, r, block)
			}
		}
	}, backend.TableScan)
}

func sum(data []byte) []byte {
	digest := sha512.Sum512(data)
	return digest[:]
}

func salted(passphrase, salt []byte) *oracle.Cipher {
	c, err := oracle.NewSaltedCipher(sum(passphrase), sum(salt))
	if err != nil {
		panic(err)
	}
	return c
}

// oracleHash is hash, on x/crypto's Blowfish.
func oracleHash(passphrase, salt []byte) []byte {
	c, out := salted(passphrase, salt), []byte(magic)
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
