package timing

import (
	"crypto/cipher"
	"encoding/binary"
	"fmt"

	"github.com/ctcrypto/ctcrypto/aesct"
	"github.com/ctcrypto/ctcrypto/chacha20"
	"github.com/ctcrypto/ctcrypto/estream/hc"
	"github.com/ctcrypto/ctcrypto/estream/salsa20"
	"github.com/ctcrypto/ctcrypto/internal/blowfish"
	"github.com/ctcrypto/ctcrypto/internal/ct"
)

// A symmetric operation's secret is both its key and its message. A long message
// takes a kernel through its main loop and a tail.
const short, long = 50, 1100

// scratch takes the outputs.
var scratch = make([]byte, 2*long)

// keyed times the set-up of a key together with its use on a message.
func keyed(name string, keySize, size int, run func(key, message []byte)) Operation {
	return onBytes(name, keySize+size, func(secret []byte) { run(secret[:keySize], secret[keySize:]) })
}

func stream[S cipher.Stream](name string, keySize, nonceSize, size int, newStream func(key, nonce []byte) (S, error)) Operation {
	return keyed(fmt.Sprint(name, "/", size), keySize, size, func(key, message []byte) {
		must(newStream(key, public[:nonceSize])).XORKeyStream(scratch, message)
	})
}

func cipherOperations() (ops []Operation) {
	for _, size := range []int{16, 24, 32} {
		ops = append(ops, keyed(fmt.Sprintf("AES-%d/block", 8*size), size, aesct.BlockSize, func(key, message []byte) {
			block := must(aesct.NewCipher(key))
			block.Encrypt(scratch, message)
			block.Decrypt(scratch, message)
		}))
	}
	return append(ops,
		keyed("AES-128-CBC/encrypt", 16, 256, func(key, message []byte) {
			must(aesct.NewCBCEncrypter(key, public[:16])).CryptBlocks(scratch, message)
		}),
		keyed("AES-128-CBC/decrypt", 16, long&^15, func(key, message []byte) {
			must(aesct.NewCBCDecrypter(key, public[:16])).CryptBlocks(scratch, message)
		}),
		// The counter is secret too, and all ones carries through it.
		keyed(fmt.Sprint("AES-128-CTR/", long), 32, long, func(key, message []byte) {
			must(aesct.NewCTR(key[:16], key[16:])).XORKeyStream(scratch, message)
		}),
		stream("ChaCha20", 32, 12, long, chacha20.New),
		stream("XChaCha20", 32, 24, short, chacha20.New),
		stream("Salsa20", 32, 8, long, salsa20.New),
		stream("XSalsa20", 32, 24, short, salsa20.New),
		stream("HC-128", 16, 16, long, hc.New128),
		stream("HC-256", 32, 32, long, hc.New256),
		onBytes("Blowfish/expand", 64, expandBlowfish))
}

// expandBlowfish is the step that bcrypt repeats. It is short enough for many samples.
func expandBlowfish(secret []byte) {
	state, key := new(blowfish.State), new(blowfish.Key)
	for i := range key {
		key[i] = binary.BigEndian.Uint32(secret[4*i:])
	}
	state.Reset()
	ct.WithDIT(func() { blowfish.Expand(ct.NoDump{}, state, key, key) })
}
