package salsa20

import (
	"bytes"
	"encoding/binary"
	"math/bits"
	"slices"
	"testing"

	//lint:ignore SA1019 Only this package takes a counter, so it is the oracle.
	"golang.org/x/crypto/salsa20/salsa"

	"github.com/ctcrypto/ctcrypto/internal/testutil"
)

// The oracle is Salsa written a second time, for any number of rounds, in
// the other way that its author gives: change the columns, then transpose.

func oracleInput(key, input []byte) []byte {
	sigma := []byte("expand 32-byte k")
	return slices.Concat(sigma[:4], key[:16], sigma[4:8], input, sigma[8:12], key[16:], sigma[12:])
}

func oracleRounds(state []byte, rounds int) (before, after [4][4]uint32) {
	for i := range 16 {
		before[i/4][i%4] = binary.LittleEndian.Uint32(state[4*i:])
	}
	x := before
	for range rounds {
		for column := range 4 {
			for step, by := range [...]int{7, 9, 13, 18} {
				row := column + step
				x[(row+1)%4][column] ^= bits.RotateLeft32(x[row%4][column]+x[(row+3)%4][column], by)
			}
		}
		for i := range 4 {
			for j := range i {
				x[i][j], x[j][i] = x[j][i], x[i][j]
			}
		}
	}
	return before, x
}

func oracleHash(state []byte, rounds int) (block []byte) {
	before, after := oracleRounds(state, rounds)
	for i := range 16 {
		block = binary.LittleEndian.AppendUint32(block, before[i/4][i%4]+after[i/4][i%4])
	}
	return block
}

func oracleBlock(key, nonce []byte, counter uint64, rounds int) []byte {
	if len(nonce) == NonceSizeX {
		_, x := oracleRounds(oracleInput(key, nonce[:16]), rounds)
		key, nonce = nil, nonce[16:]
		for _, word := range []uint32{x[0][0], x[1][1], x[2][2], x[3][3], x[1][2], x[1][3], x[2][0], x[2][1]} {
			key = binary.LittleEndian.AppendUint32(key, word)
		}
	}
	return oracleHash(oracleInput(key, binary.LittleEndian.AppendUint64(slices.Clone(nonce), counter)), rounds)
}

// x/crypto has the hash with 8 rounds, for scrypt, and the cipher with 20.
func TestOracle(t *testing.T) {
	rand := testutil.NewRand(t)
	var want [64]byte
	state := rand.Bytes(64)
	if salsa.Core208(&want, (*[64]byte)(state)); !bytes.Equal(oracleHash(state, 8), want[:]) {
		t.Error("the oracle is wrong with 8 rounds")
	}
	key, input := rand.Bytes(KeySize), rand.Bytes(16)
	salsa.XORKeyStream(want[:], make([]byte, 64), (*[16]byte)(input), (*[32]byte)(key))
	if !bytes.Equal(oracleBlock(key, input[:8], binary.LittleEndian.Uint64(input[8:]), 20), want[:]) {
		t.Error("the oracle is wrong with 20 rounds")
	}
}
