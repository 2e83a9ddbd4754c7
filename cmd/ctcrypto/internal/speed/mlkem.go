package speed

import (
	"crypto"
	stdmlkem "crypto/mlkem"
	"slices"

	"github.com/ctcrypto/ctcrypto/lattice/mlkem"
)

func init() { register(mlkemRows) }

func mlkemRows() []Row {
	return slices.Concat(
		kemRows("ML-KEM-512", newKEMSides(mlkem.GenerateKey512, mlkem.NewEncapsulationKey512), kemSides{}),
		kemRows("ML-KEM-768", newKEMSides(mlkem.GenerateKey768, mlkem.NewEncapsulationKey768),
			newKEMSides(stdmlkem.GenerateKey768, stdmlkem.NewEncapsulationKey768)),
		kemRows("ML-KEM-1024", newKEMSides(mlkem.GenerateKey1024, mlkem.NewEncapsulationKey1024),
			newKEMSides(stdmlkem.GenerateKey1024, stdmlkem.NewEncapsulationKey1024)),
	)
}

func kemRows(name string, ours, std kemSides) []Row {
	args := []string{name}
	const parsed = "OpenSSL encapsulates to a key that it has parsed already."
	return []Row{
		{Name: name + "-keygen", ours: ours.keygen, std: std.keygen, openssl: &opensslJob{args: args}},
		{Name: name + "-encapsulate", ours: ours.encapsulate, std: std.encapsulate, openssl: &opensslJob{args: args, phase: 1, caveat: parsed}},
		{Name: name + "-decapsulate", ours: ours.decapsulate, std: std.decapsulate, openssl: &opensslJob{args: args, phase: 2}},
	}
}

// kemSides are one library's sides. Encapsulation starts from the peer's key as
// bytes, and decapsulation from a loaded key.
type kemSides struct{ keygen, encapsulate, decapsulate side }

func newKEMSides[Private crypto.Decapsulator, Public crypto.Encapsulator](generate func() (Private, error), parse func([]byte) (Public, error)) kemSides {
	return kemSides{
		keygen: func() loop {
			return func(n int) {
				for range n {
					must(generate())
				}
			}
		},
		encapsulate: func() loop {
			peer := must(generate()).Encapsulator().Bytes()
			return func(n int) {
				for range n {
					must(parse(peer)).Encapsulate()
				}
			}
		},
		decapsulate: func() loop {
			key := must(generate())
			_, ciphertext := key.Encapsulator().Encapsulate()
			return func(n int) {
				for range n {
					must(key.Decapsulate(ciphertext))
				}
			}
		},
	}
}
