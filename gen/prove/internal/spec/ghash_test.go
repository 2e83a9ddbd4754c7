package spec

import (
	"bytes"
	"crypto/aes"
	"crypto/cipher"
	"encoding/binary"
	"encoding/hex"
	"slices"
	"testing"

	"github.com/ctcrypto/ctcrypto/gen/prove/internal/term"
)

// paddedBlock returns up to 16 bytes, padded with zeros, as a constant.
func paddedBlock(b *term.Builder, data []byte) *term.Term {
	data = slices.Concat(data, make([]byte, 16))
	return b.Concat(b.Const(64, binary.LittleEndian.Uint64(data)), b.Const(64, binary.LittleEndian.Uint64(data[8:])))
}

func bytesOfBlock(t *term.Term) []byte {
	v, _ := t.Value()
	return binary.LittleEndian.AppendUint64(binary.LittleEndian.AppendUint64(nil, v[0]), v[1])
}

// keyOfGHASH returns POLYVAL's key for one of GHASH.
func keyOfGHASH(b *term.Builder, h []byte) *term.Term {
	v, _ := GHASH.Element(b, paddedBlock(b, h)).Value()
	v = TimesX(v)
	return b.Concat(b.Const(64, v[0]), b.Const(64, v[1]))
}

func hashOfMessage(b *term.Builder, f FieldHash, h *term.Term, aad, text []byte) *term.Term {
	s := b.Const(128, 0)
	for _, part := range [][]byte{aad, text} {
		for block := range slices.Chunk(part, 16) {
			s = f.Step(b, h, s, paddedBlock(b, block))
		}
	}
	return f.Element(b, f.Step(b, h, s, f.Lengths(b, b.Const(64, uint64(len(aad))), b.Const(64, uint64(len(text))))))
}

// A step of GHASH is linear in the block and in the key, so it equals the product of SP 800-38D,
// section 6.3, everywhere if it does on single bits. The product of bits i and j is V after i + j steps.
func TestGHASHIsTheStandardsProduct(t *testing.T) {
	var b term.Builder
	powers := [][]byte{slices.Concat([]byte{0x80}, make([]byte, 15))}
	for i := range 254 {
		v, next := powers[i], make([]byte, 16)
		for j := 15; j > 0; j-- {
			next[j] = v[j]>>1 | v[j-1]<<7
		}
		next[0] = v[0]>>1 ^ v[15]&1*0xe1
		powers = append(powers, next)
	}
	for i := range 128 {
		h := keyOfGHASH(&b, powers[i])
		for j := range 128 {
			got := GHASH.Element(&b, GHASH.Step(&b, h, b.Const(128, 0), paddedBlock(&b, powers[j])))
			if !bytes.Equal(bytesOfBlock(got), powers[i+j]) {
				t.Fatalf("bits %d and %d give %x, want %x", i, j, bytesOfBlock(got), powers[i+j])
			}
		}
	}
}

func TestTagOfGCM(t *testing.T) {
	var b term.Builder
	block, _ := aes.NewCipher([]byte("a key of sixteen"))
	gcm, _ := cipher.NewGCM(block)
	nonce, aad, text := []byte("twelve bytes"), []byte("more than one block of data"), []byte("a text that ends within its third block")
	sealed, h, mask := gcm.Seal(nil, nonce, text, aad), make([]byte, 16), slices.Concat(nonce, []byte{0, 0, 0, 1})
	block.Encrypt(h, h)
	block.Encrypt(mask, mask)
	tag := XorBlocks(&b, hashOfMessage(&b, GHASH, keyOfGHASH(&b, h), aad, sealed[:len(text)]), paddedBlock(&b, mask))
	if got, want := bytesOfBlock(tag), sealed[len(text):]; !bytes.Equal(got, want) {
		t.Errorf("got %x, want %x", got, want)
	}
}

// This is the second example of RFC 8452, appendix C.1, from the keys of its record.
func TestTagOfSIV(t *testing.T) {
	var b term.Builder
	h, _ := hex.DecodeString("d9b360279694941ac5dbc6987ada7377")
	key, _ := hex.DecodeString("4004a0dcd862f2a57360219d2d44ef6c")
	hash := hashOfMessage(&b, POLYVAL, paddedBlock(&b, h), nil, []byte{1, 7: 0})
	tag := bytesOfBlock(TagBlockSIV(&b, hash, paddedBlock(&b, []byte{3})))
	block, _ := aes.NewCipher(key)
	block.Encrypt(tag, tag)
	if got, want := hex.EncodeToString(tag), "578782fff6013b815b287c22493a364c"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}
