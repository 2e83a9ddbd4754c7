package speed

import (
	"crypto"
	stdrsa "crypto/rsa"
	"crypto/sha3"
	"fmt"
	"io"
	"math/big"

	"github.com/ctcrypto/ctcrypto/rsa"
)

func init() { register(rsaRows) }

// The RSA rows sign and verify a SHA-256 digest with PKCS #1 v1.5.
func rsaRows() []Row {
	k2048, k3072, k4096 := rsaKey{2048, [2]int64{809, 166}}, rsaKey{3072, [2]int64{22, 727}}, rsaKey{4096, [2]int64{2348, 959}}
	return []Row{k2048.signRow(), k2048.verifyRow(), k3072.signRow(), k4096.signRow(), k4096.verifyRow()}
}

// An rsaKey is a fixed key, since a search for primes would take longer than
// the measurement. Each prime lies a known gap above an output of SHAKE128.
type rsaKey struct {
	bits int
	gaps [2]int64
}

func (k rsaKey) std() *stdrsa.PrivateKey {
	const e = 65537
	key := &stdrsa.PrivateKey{PublicKey: stdrsa.PublicKey{N: big.NewInt(1), E: e}}
	totient := big.NewInt(1)
	for i, gap := range k.gaps {
		start := sha3.SumSHAKE128([]byte{byte(i)}, k.bits/16)
		start[0] |= 0xc0
		prime := new(big.Int).Add(new(big.Int).SetBytes(start), big.NewInt(gap))
		key.Primes = append(key.Primes, prime)
		key.N.Mul(key.N, prime)
		totient.Mul(totient, new(big.Int).Sub(prime, big.NewInt(1)))
	}
	key.D = new(big.Int).ModInverse(big.NewInt(e), totient)
	key.Precompute()
	return key
}

func (k rsaKey) ours() *rsa.PrivateKey {
	std := k.std()
	d, p, q := std.D, std.Primes[0], std.Primes[1] //ct:declassify a test key
	return must(rsa.NewPrivateKey(&rsa.Components{N: std.N.Bytes(), E: std.E, D: d.Bytes(), P: p.Bytes(), Q: q.Bytes()}))
}

func (k rsaKey) row(operation string, phase int, ours, std side) Row {
	job := &opensslJob{args: []string{fmt.Sprint("rsa", k.bits)}, phase: phase}
	return Row{Name: fmt.Sprintf("RSA-%d-%s", k.bits, operation), ours: ours, std: std, openssl: job}
}

func (k rsaKey) signRow() Row {
	row := k.row("sign", 0,
		func() loop { return rsaSigning(k.ours(), rsa.SignPKCS1v15) },
		func() loop { return rsaSigning(k.std(), stdrsa.SignPKCS1v15) })
	row.headline = k.bits == 2048
	return row
}

func (k rsaKey) verifyRow() Row {
	return k.row("verify", 1,
		func() loop { return rsaVerifying(k, k.ours().PublicKey(), rsa.VerifyPKCS1v15) },
		func() loop { return rsaVerifying(k, &k.std().PublicKey, stdrsa.VerifyPKCS1v15) })
}

func rsaSigning[Key any](key Key, sign func(io.Reader, Key, crypto.Hash, []byte) ([]byte, error)) loop {
	digest := filler(32)
	return func(n int) {
		for range n {
			must(sign(nil, key, crypto.SHA256, digest))
		}
	}
}

// rsaVerifying checks one signature over and over, as OpenSSL's command does.
func rsaVerifying[Key any](k rsaKey, key Key, verify func(Key, crypto.Hash, []byte, []byte) error) loop {
	digest := filler(32)
	sig := must(stdrsa.SignPKCS1v15(nil, k.std(), crypto.SHA256, digest))
	return func(n int) {
		for range n {
			if err := verify(key, crypto.SHA256, digest, sig); err != nil {
				panic(err)
			}
		}
	}
}
