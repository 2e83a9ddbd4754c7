package keys

import (
	"crypto/sha512"
	"encoding/binary"
	"os"
	"reflect"
	"slices"
	"testing"

	//lint:ignore SA1019 It is the oracle.
	"golang.org/x/crypto/blowfish"

	"github.com/ctcrypto/ctcrypto/internal/testutil"
	"github.com/ctcrypto/ctcrypto/keys/internal/bcrypt"
)

// sshSecretsOf adds to secretsOf all that bcrypt makes, in one round, for a file
// whose key and IV have that size.
func sshSecretsOf(k sampleKey, file []byte, size int) map[string][]byte {
	salt := readSSHEncryption(&sshReader{rest: sshBlobOf(file)[len(openSSHMagic):]}).salt
	derived := make([]byte, size)
	bcrypt.Key(derived, passphrase(), salt, 1)
	hashed := sha512.Sum512(passphrase())
	swapped := slices.Clone(hashed[:])
	for word := range slices.Chunk(swapped, 4) {
		slices.Reverse(word)
	}

	// The subkeys that the last hash ends with.
	salted := sha512.Sum512(binary.BigEndian.AppendUint32(slices.Clip(salt), uint32((size+31)/32)))
	c := must(blowfish.NewSaltedCipher(hashed[:], salted[:]))
	for range 64 {
		blowfish.ExpandKey(salted[:], c)
		blowfish.ExpandKey(hashed[:], c)
	}
	var subkeys []byte
	for i, p := 0, reflect.ValueOf(c).Elem().FieldByName("p"); i < p.Len(); i++ {
		subkeys = binary.NativeEndian.AppendUint32(subkeys, uint32(p.Index(i).Uint()))
	}

	secrets := secretsOf(k)
	secrets["hashed passphrase"], secrets["Blowfish state"] = slices.Concat(hashed[:], swapped), subkeys
	secrets["AES key"], secrets["AES schedule"] = derived, aesSchedule(derived[:16])
	return secrets
}

func TestOpenSSHLeavesNoCopy(t *testing.T) {
	if testutil.InMemoryChild() {
		testutil.SaveMemory(t, func() {
			file, pass := must(os.ReadFile(os.Getenv("KEY_FILE"))), passphrase()
			must(ParsePrivateKeyWithPassphrase(file, pass)).Wipe()
			clear(pass)
		})
		return
	}
	if testing.Short() {
		t.Skip("slow under an emulator")
	}
	k := sampleOf(t, "Ed25519", 1, testutil.NewRand(t).Bytes(66))
	for cipher, size := range map[string]int{"aes128-ctr": 32, "aes128-gcm@openssh.com": 28, "chacha20-poly1305@openssh.com": 64} {
		file := sshKeygenEncrypts(t, k, cipher, "1", passphrase())
		memory := testutil.MemoryAfter(t, t.Name(), "KEY_FILE="+saved(t, file))
		var all [][]byte
		for what, secret := range sshSecretsOf(k, file, size) {
			if all = append(all, secret); testutil.HoldsSecret(memory, secret) {
				t.Errorf("%s: the %s outlives Wipe", cipher, what)
			}
		}
		pass := passphrase()
		testutil.ClearsItsStack(t, func() { must(ParsePrivateKeyWithPassphrase(file, pass)).Wipe() }, all...)
	}
}
