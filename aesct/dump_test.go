package aesct

import (
	"crypto/aes"
	"crypto/cipher"
	"encoding/binary"
	"math/bits"
	"testing"

	"github.com/ctcrypto/ctcrypto/internal/backend"
	"github.com/ctcrypto/ctcrypto/internal/testutil"
)

func TestNoKeyInDumps(t *testing.T) {
	rand := testutil.NewRand(t)
	key, iv, nonce := rand.Bytes(32), rand.Bytes(BlockSize), rand.Bytes(12)
	text, out := rand.Bytes(320), make([]byte, 336)

	oracle := must(aes.NewCipher(key))
	h := make([]byte, BlockSize)
	oracle.Encrypt(h, h)
	var derived []byte // GCM-SIV's keys for this nonce
	for i := range byte(6) {
		block := append([]byte{i, 0, 0, 0}, nonce...)
		oracle.Encrypt(block, block)
		derived = append(derived, block[:8]...)
	}
	secrets := [][]byte{iv, h, timesX(h), derived, expanded(key), expanded(derived[BlockSize:])}

	aead := func(newAEAD func([]byte) (cipher.AEAD, error)) func() {
		return func() {
			a := must(newAEAD(key))
			nonce := nonce[:a.NonceSize()]
			must(a.Open(out[:0], nonce, a.Seal(out[:0], nonce, text[:100], text[:20]), text[:20]))
		}
	}
	testutil.NoKeyInDumps(t, secrets, map[string]func(){
		"Block": func() {
			b := must(NewCipher(key))
			b.Encrypt(out, text)
			b.Decrypt(out, text)
		},
		"CTR": func() { must(NewCTR(key, iv)).XORKeyStream(out, text[:300]) },
		"CBC": func() {
			must(NewCBCEncrypter(key, iv)).CryptBlocks(out, text[:64])
			must(NewCBCDecrypter(key, iv)).CryptBlocks(out, text)
		},
		"GCM":        aead(NewGCM),
		"GCM-random": aead(NewGCMWithRandomNonce),
		"GCM-SIV":    aead(NewGCMSIV),
	}, backend.AES, backend.AESGCM, backend.GHASH)
}

// timesX returns the GHASH key h as the POLYVAL key that the code works with.
func timesX(h []byte) []byte {
	hi, lo := binary.BigEndian.Uint64(h), binary.BigEndian.Uint64(h[8:])
	carry := -(hi >> 63)
	return binary.LittleEndian.AppendUint64(binary.LittleEndian.AppendUint64(nil, lo<<1^carry&1), hi<<1^lo>>63^carry&(0xc2<<56))
}

// expanded returns the round keys of an AES-256 key (FIPS 197, section 5.2).
func expanded(key []byte) []byte {
	var sbox [256]byte
	sbox[0] = 0x63
	var powers [255]byte // of 3, which generates the field
	for i, p := 0, byte(1); i < len(powers); i, p = i+1, p^p<<1^p>>7*0x1b {
		powers[i] = p
	}
	for i, p := range powers {
		sbox[p] = 0x63
		for n := range 5 {
			sbox[p] ^= bits.RotateLeft8(powers[(255-i)%255], n)
		}
	}
	w := append([]byte(nil), key...)
	for n := len(key); n < len(roundKeys{})*BlockSize; n += 4 {
		t := [4]byte(w[n-4:])
		if n%16 == 0 {
			t = [4]byte{sbox[t[0]], sbox[t[1]], sbox[t[2]], sbox[t[3]]}
		}
		if n%32 == 0 {
			t = [4]byte{t[1] ^ 1<<(n/32-1), t[2], t[3], t[0]}
		}
		w = append(w, t[0]^w[n-32], t[1]^w[n-31], t[2]^w[n-30], t[3]^w[n-29])
	}
	return w
}
