// Package mlkem implements ML-KEM (FIPS 203), a way to agree on a key that is
// believed to resist quantum computers, in constant time.
//
// One party makes a decapsulation key and publishes its encapsulation key. The other
// encapsulates to that, keeps the shared key, and sends the ciphertext. The first
// then decapsulates it. Use ML-KEM-768 unless a protocol names another set.
//
// It has the API of crypto/mlkem, with these differences:
//
//   - ML-KEM-512 is offered.
//   - Keys have Equal. A private key has Public, prints nothing secret, and can be wiped.
//
// A key keeps its expanded matrix, so parse it once if you use it often.
//
//ct:strict
package mlkem

// Lengths in bytes.
const (
	SharedKeySize = 32
	SeedSize      = 64 // of a private key: d ‖ z

	CiphertextSize512       = 768
	EncapsulationKeySize512 = 800

	CiphertextSize768       = 1088
	EncapsulationKeySize768 = 1184

	CiphertextSize1024       = 1568
	EncapsulationKeySize1024 = 1568
)
