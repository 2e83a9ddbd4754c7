package speed

import (
	"crypto/aes"
	"crypto/cipher"
	"fmt"

	"github.com/ctcrypto/ctcrypto/aesct"
)

func init() { register(aesModeRows) }

func aesModeRows() []Row {
	var rows []Row
	for _, bits := range []int{128, 256} {
		key, iv := filler(bits/8), filler(aesct.BlockSize)
		std := func() cipher.Block { return must(aes.NewCipher(key)) }
		// OpenSSL's figures are comparable at this size only.
		const bulk = 16384
		row := func(mode string, size int, ours, std side, openssl ...string) {
			r := Row{Name: fmt.Sprintf("AES-%d-%s/%d", bits, mode, size), Bytes: size, ours: ours, std: std}
			if size == bulk {
				r.openssl = &opensslJob{args: openssl}
			}
			rows = append(rows, r)
		}
		ctr, cbc := fmt.Sprintf("aes-%d-ctr", bits), fmt.Sprintf("aes-%d-cbc", bits)
		for _, size := range []int{64, 1350, bulk} {
			row("CTR", size,
				stream(size, func() cipher.Stream { return must(aesct.NewCTR(key, iv)) }),
				stream(size, func() cipher.Stream { return cipher.NewCTR(std(), iv) }),
				"-evp", ctr)
		}
		row("CBC-encrypt", bulk,
			blockMode(bulk, func() cipher.BlockMode { return must(aesct.NewCBCEncrypter(key, iv)) }),
			blockMode(bulk, func() cipher.BlockMode { return cipher.NewCBCEncrypter(std(), iv) }),
			"-evp", cbc)
		row("CBC-decrypt", bulk,
			blockMode(bulk, func() cipher.BlockMode { return must(aesct.NewCBCDecrypter(key, iv)) }),
			blockMode(bulk, func() cipher.BlockMode { return cipher.NewCBCDecrypter(std(), iv) }),
			"-decrypt", "-evp", cbc)
	}
	return rows
}

func blockMode(size int, create func() cipher.BlockMode) side {
	return func() loop {
		in, out := buffers(size)
		mode := create()
		return func(n int) {
			for range n {
				mode.CryptBlocks(out, in)
			}
		}
	}
}
