package blowfish

import (
	"encoding/binary"
	"testing"
	"unsafe"

	//lint:ignore SA1019 It is the oracle.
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
		random, c := testutil.NewRand(t), new(State)
		key, salt, block := random.Bytes(64), random.Bytes(64), make([]byte, 8)
		c.Reset()
		Expand(ct.NoDump{}, c, words(key), words(salt))
		want, err := oracle.NewSaltedCipher(key, salt)
		if err != nil {
			t.Fatal(err)
		}
		var l, r uint32
		for range 500 {
			want.Encrypt(block, block)
			if l, r = Encrypt(ct.NoDump{}, c, l, r); uint64(l)<<32|uint64(r) != binary.BigEndian.Uint64(block) {
				t.Fatalf("got %08x%08x, want %x", l, r, block)
			}
		}
	}, backend.TableScan)
}

func words(b []byte) *Key {
	k := new(Key)
	for i := range k {
		k[i] = binary.BigEndian.Uint32(b[4*i:])
	}
	return k
}
