package keys

import (
	"errors"
	"strings"
	"testing"
)

// opensAsSaved checks a tool's private key file, however it is saved after.
func (w workshop) opensAsSaved(command string, encrypted bool, want PublicKey) {
	w.Helper()
	file := w.load("out")
	if _, err := ParsePrivateKey(file); encrypted != errors.Is(err, ErrMissingPassphrase) {
		w.Errorf("%s, with no passphrase: %v", command, err)
	}
	saved := asSaved(file)
	for _, how := range []string{"DER", "as written", "UTF-8 mark", "CRLF", "CR", "indented", "UTF-16LE"} {
		if data, ok := saved[how]; ok {
			if got, err := ParsePrivateKeyWithPassphrase([]byte(data), []byte(toolPassphrase)); err != nil || !want.Equal(got.Public()) {
				w.Errorf("%s, %s: the wrong key, or %v", command, how, err)
			}
		}
	}
}

// What a command writes does not depend on the key's size, so new keys are small
// and RSA is made only where the command has nothing else.
func TestOpenSSLDefaults(t *testing.T) {
	const request = "req -x509 -subj /CN=a -out cert -keyout out -newkey "
	const p256 = "ec -pkeyopt ec_paramgen_curve:P-256"
	for _, program := range []string{"openssl", "openssl4"} {
		makers := []string{
			"genrsa -out out 1024", "genrsa -out out -aes256" + passOut + " 1024", "genrsa -out out -traditional -des3" + passOut + " 1024",
			"ecparam -name secp384r1 -genkey -out out",
			request + p256 + " -nodes", request + p256 + passOut, request + "ed25519" + passOut,
		}
		algorithms := []string{"RSA -pkeyopt rsa_keygen_bits:1024", "RSA-PSS -pkeyopt rsa_keygen_bits:1024", p256, "Ed25519", "X25519"}
		if program == "openssl4" {
			algorithms = append(algorithms, "ML-KEM-768", "ML-DSA-65")
		}
		for _, algorithm := range algorithms {
			generate := "genpkey -out out -algorithm " + algorithm
			makers = append(makers, generate, generate+" -aes256 -pass pass:"+toolPassphrase)
		}
		inWorkshop(t, program+" makes", func(w workshop) {
			for _, command := range makers {
				w.run(program + " " + command)
				want, err := ParsePublicKey(w.run(program + " pkey -in out -pubout" + passIn))
				if err != nil {
					w.Fatalf("%s: %v", command, err)
				}
				w.opensAsSaved(command, strings.Contains(command, toolPassphrase), want)
			}
		})
		for _, name := range []string{"RSA", "P-256", "Ed25519"} {
			inWorkshop(t, program+" rewrites "+name, func(w workshop) {
				k := sample(w, name)
				w.save("key", w.must(MarshalPKCS8PrivateKeyPEM(k.priv)))
				w.run(program + " x509 -new -subj /CN=a -key key -out cert")
				const bundle = "pkcs12 -export -inkey key -in cert"
				commands := []string{"pkcs8 -topk8 -in key -nocrypt", "pkcs8 -topk8 -in key" + passOut, bundle + passOut, bundle + " -passout pass:"}
				if name != "Ed25519" {
					commands = append(commands, "pkey -in key -traditional", "pkey -in key -traditional -aes256"+passOut)
				}
				for _, command := range commands {
					w.run(program + " " + command + " -out out")
					if !strings.HasSuffix(command, "pass:") {
						w.opensAsSaved(command, strings.Contains(command, toolPassphrase), k.pub)
					} else if got, err := ParsePrivateKey(w.load("out")); err != nil || !k.priv.Equal(got) {
						w.Errorf("%s: the wrong key, or %v", command, err)
					}
				}
			})
		}
	}
}

func TestSSHKeygenDefaults(t *testing.T) {
	for _, kind := range []string{"rsa -b 1024", "ecdsa", "ed25519"} {
		inWorkshop(t, kind, func(w workshop) {
			w.run(`ssh-keygen -f key -N "" -t ` + kind)
			want := must(ParsePublicKey(w.load("key.pub")))
			for _, format := range []string{"RFC4716", "PEM", "PKCS8"} {
				if kind == "ed25519" && format != "RFC4716" || kind != "ed25519" && format == "RFC4716" {
					continue // Ed25519 has only OpenSSH's form, and bcrypt is slow enough to run on one kind.
				}
				for _, passphrase := range []string{`""`, toolPassphrase} {
					w.save("out", w.load("key"))
					command := "ssh-keygen -p -a 1 -f out -m " + format + " -N " + passphrase
					w.run(command)
					w.opensAsSaved(command, passphrase == toolPassphrase, want)
				}
			}
			w.holdsPublic("RFC 4716", w.run("ssh-keygen -e -f key.pub"), want)
			if kind != "ed25519" {
				w.holdsPublic("PEM", w.run("ssh-keygen -e -m PEM -f key.pub"), want)
			}
		})
	}
}
