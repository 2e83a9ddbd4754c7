package keys

import (
	"bytes"
	"crypto"
	"crypto/x509"
	"encoding/pem"
	"errors"
	"slices"
	"strings"
	"testing"

	"golang.org/x/crypto/ssh"
)

const toolPassphrase = "open-sesame"

// A workshop is a directory in which outside programs make and read files.
type workshop struct {
	*testing.T
	dir string
}

// inWorkshop runs test as a parallel subtest, in a directory of its own.
func inWorkshop(t *testing.T, name string, test func(w workshop)) {
	t.Run(name, func(t *testing.T) {
		if testing.Short() {
			t.Skip("runs outside programs")
		}
		t.Parallel()
		test(workshop{t, t.TempDir()})
	})
}

// run runs a command line, in which "" is an empty argument.
func (w workshop) run(command string) []byte {
	w.Helper()
	words := strings.Fields(command)
	for i, word := range words {
		words[i] = strings.Trim(word, `"`)
	}
	return runTool(w, w.dir, words[0], words[1:]...)
}

func (w workshop) load(name string) []byte { return savedFile(w, w.dir, name) }

func (w workshop) save(name string, data []byte) { saveFile(w, w.dir, name, data) }

// must returns data, or ends the test.
func (w workshop) must(data []byte, err error) []byte {
	w.Helper()
	if err != nil {
		w.Fatal(err)
	}
	return data
}

// adopt converts what an independent parser made of a private key.
func (w workshop) adopt(std crypto.PrivateKey, err error) (PrivateKey, PublicKey) {
	w.Helper()
	if err != nil {
		w.Fatal(err)
	}
	priv, err := VarTimeFromStdPrivateKey(std)
	if err != nil {
		w.Fatal(err)
	}
	return priv, priv.Public().(PublicKey)
}

// asSaved returns a file and, if it is text, what editors and shells make of it.
func asSaved(file []byte) map[string]string {
	if file[0] == 0x30 {
		return map[string]string{"DER": string(file)}
	}
	files := savedAsText(string(file))
	if !bytes.ContainsAny(file, "-") {
		delete(files, "UTF-16LE") // Its comment would make bare base64 something else.
		return files
	}
	files["after text"] = "Notes on this key.\n\n" + string(file)
	return files
}

func (w workshop) holdsPrivate(what string, file []byte, want PrivateKey) {
	w.Helper()
	for how, data := range asSaved(file) {
		if got, err := ParsePrivateKey([]byte(data)); err != nil || !want.Equal(got) {
			w.Errorf("%s, %s: got %v, %v", what, how, got, err)
		}
	}
}

func (w workshop) holdsPublic(what string, file []byte, want PublicKey) {
	w.Helper()
	for how, data := range asSaved(file) {
		if got, err := ParsePublicKey([]byte(data)); err != nil || !want.Equal(got) {
			w.Errorf("%s, %s: got %T, %v", what, how, got, err)
		}
	}
	if _, err := ParsePrivateKey(file); err == nil || !strings.Contains(err.Error(), "public key") && !strings.Contains(err.Error(), "certificate") {
		w.Errorf("%s, as a private key: got %v", what, err)
	}
}

func (w workshop) holdsEncrypted(what string, file []byte, want PrivateKey) {
	w.Helper()
	if got, err := ParsePrivateKeyWithPassphrase(file, []byte(toolPassphrase)); err != nil || !want.Equal(got) {
		w.Errorf("%s: got %v, %v", what, got, err)
	}
	if _, err := ParsePrivateKey(file); !errors.Is(err, ErrMissingPassphrase) {
		w.Errorf("%s, with no passphrase: got %v", what, err)
	}
	if _, err := ParsePrivateKeyWithPassphrase(file, []byte("wrong")); !errors.Is(err, ErrWrongPassphrase) {
		w.Errorf("%s, with the wrong passphrase: got %v", what, err)
	}
}

// refuses checks that a file gets an error that says want.
func (w workshop) refuses(file []byte, want string) {
	w.Helper()
	_, err := ParsePrivateKeyWithPassphrase(file, []byte(toolPassphrase))
	errorSays(w, err, want)
}

// inBothForms runs an openssl command for PEM and for DER, and checks each.
func inBothForms[K any](w workshop, check func(string, []byte, K), want K, commands ...string) {
	w.Helper()
	for _, command := range commands {
		for _, form := range []string{" -outform PEM", " -outform DER"} {
			check(command+form, w.run("openssl "+command+form), want)
		}
	}
}

const encryptKey = "pkcs8 -topk8 -in key -passout pass:" + toolPassphrase

func TestReadOpenSSLFiles(t *testing.T) {
	for _, name := range sampleNames {
		inWorkshop(t, name, func(w workshop) {
			algorithm := name
			private := []string{"pkcs8 -topk8 -nocrypt -in key"}
			public := []string{"pkey -in key -pubout"}
			switch {
			case name == "RSA":
				private = append(private, "rsa -in key -traditional")
				public = append(public, "rsa -in key -RSAPublicKey_out")
			case strings.HasPrefix(name, "P-"):
				algorithm = "EC -pkeyopt ec_paramgen_curve:" + name
				private = append(private, "ec -in key", "ec -in key -no_public", "ec -in key -conv_form compressed", "ec -in key -conv_form hybrid")
				public = append(public, "ec -in key -pubout -conv_form compressed", "ec -in key -pubout -conv_form hybrid")
			}
			w.run("openssl genpkey -out key -algorithm " + algorithm)
			block, _ := pem.Decode(w.load("key"))
			priv, pub := w.adopt(x509.ParsePKCS8PrivateKey(block.Bytes))

			inBothForms(w, w.holdsPrivate, priv, private...)
			inBothForms(w, w.holdsPublic, pub, public...)
			inBothForms(w, w.holdsEncrypted, priv, encryptKey)
			w.holdsPrivate("with a dump", w.run("openssl pkey -in key -text"), priv)

			// Another key signs, since an X25519 key cannot.
			w.run("openssl genpkey -algorithm Ed25519 -out ca")
			w.run("openssl pkey -in key -pubout -out pub")
			w.run("openssl x509 -new -subj /CN=leaf -key ca -force_pubkey pub -out cert")
			inBothForms(w, w.holdsPublic, pub, "x509 -in cert")
			chain := append(w.load("cert"), w.run("openssl x509 -new -subj /CN=ca -key ca")...)
			w.holdsPublic("a chain", chain, pub)
			w.holdsPrivate("before a chain", slices.Concat(w.load("key"), chain), priv)
			w.holdsPrivate("after a chain", slices.Concat(chain, w.load("key")), priv)
			w.refuses(slices.Concat(w.load("key"), w.load("ca")), "two different")
		})
	}
}

func TestReadOpenSSLVariations(t *testing.T) {
	// start makes a key after an EC PARAMETERS block.
	start := func(w workshop) PrivateKey {
		w.run("openssl ecparam -name prime256v1 -genkey -out key")
		_, rest := pem.Decode(w.load("key"))
		block, _ := pem.Decode(rest)
		priv, _ := w.adopt(x509.ParseECPrivateKey(block.Bytes))
		w.holdsPrivate("after its parameters", w.load("key"), priv)
		return priv
	}
	inWorkshop(t, "PBES2", func(w workshop) {
		priv := start(w)
		for _, options := range []string{
			"aes-128-cbc -v2prf hmacWithSHA1", "aes-192-cbc -v2prf hmacWithSHA224", "aes-256-cbc -v2prf hmacWithSHA256 -iter 1",
			"aes-128-cbc -v2prf hmacWithSHA384", "aes-256-cbc -v2prf hmacWithSHA512",
		} {
			w.holdsEncrypted(options, w.run("openssl "+encryptKey+" -v2 "+options), priv)
		}
	})
	inWorkshop(t, "PKCS12", func(w workshop) {
		priv := start(w)
		w.run("openssl x509 -new -subj /CN=leaf -key key -out cert")
		w.run("openssl pkcs12 -export -inkey key -in cert -name leaf -out bundle -passout pass:" + toolPassphrase)
		unpack := "openssl pkcs12 -in bundle -passin pass:" + toolPassphrase
		w.holdsPrivate("Bag Attributes", w.run(unpack+" -nodes"), priv)
		w.holdsEncrypted("Bag Attributes", w.run(unpack+" -passout pass:"+toolPassphrase), priv)
	})
	inWorkshop(t, "unsupported", func(w workshop) {
		w.refuses(w.run("openssl genpkey -algorithm Ed448"), "Ed448")
		w.refuses(w.run("openssl genpkey -algorithm X448"), "X448")
		w.refuses(w.run("openssl ecparam -name secp256k1 -genkey"), "secp256k1")
	})
}

func TestReadSSHKeygenFiles(t *testing.T) {
	for _, options := range []string{"rsa -b 2048", "ecdsa -b 256", "ecdsa -b 384", "ecdsa -b 521", "ed25519"} {
		inWorkshop(t, options, func(w workshop) {
			w.run(`ssh-keygen -f key -N "" -C comment -t ` + options)
			original := w.load("key")
			priv, pub := w.adopt(ssh.ParseRawPrivateKey(original))
			w.holdsPrivate("OpenSSH", original, priv)
			w.holdsPublic("key.pub", w.load("key.pub"), pub)
			w.run("ssh-keygen -s key -I name -n user key.pub")
			w.holdsPublic("key-cert.pub", w.load("key-cert.pub"), pub)

			rewrite := func(options string) []byte {
				w.save("copy", original)
				w.run("ssh-keygen -p -f copy " + options)
				return w.load("copy")
			}
			if options == "ed25519" {
				return // older versions write it in no other format
			}
			for _, format := range []string{"PEM", "PKCS8"} {
				w.holdsPrivate(format, rewrite(`-N "" -m `+format), priv)
			}
			w.holdsEncrypted("PKCS8", rewrite("-m PKCS8 -N "+toolPassphrase), priv)
			w.holdsPublic("PKCS8", w.run("ssh-keygen -e -m PKCS8 -f key.pub"), pub)
		})
	}
}

// Each program reads our file and writes the key back, to the same bytes.
func TestToolsReadOurFiles(t *testing.T) {
	for _, name := range sampleNames {
		inWorkshop(t, name, func(w workshop) {
			k := sample(w, name)
			private, public := w.must(MarshalPKCS8PrivateKeyPEM(k.priv)), w.must(MarshalPKIXPublicKeyPEM(k.pub))
			w.save("key.pem", private)
			w.save("pub.pem", public)
			w.save("key.der", w.must(MarshalPKCS8PrivateKey(k.priv)))
			w.save("pub.der", w.must(MarshalPKIXPublicKey(k.pub)))
			for command, want := range map[string][]byte{
				"-in key.pem -check -noout":      []byte("Key is valid\n"),
				"-in key.pem":                    private,
				"-in key.der -inform DER":        private,
				"-in key.pem -pubout":            public,
				"-in pub.pem -pubin":             public,
				"-in pub.der -pubin -inform DER": public,
			} {
				if got := w.run("openssl pkey " + command); !bytes.Equal(got, want) {
					w.Errorf("openssl pkey %s: got\n%swant\n%s", command, got, want)
				}
			}
			if !slices.Contains([]string{"RSA", "P-256", "P-384", "P-521"}, name) {
				return
			}
			for _, command := range []string{"ssh-keygen -y -f key.pem", "ssh-keygen -i -m PKCS8 -f pub.pem"} {
				if got, want := strings.TrimSpace(string(w.run(command))), sshLineOf(w, k); got != want {
					w.Errorf("%s: got %s, want %s", command, got, want)
				}
			}
		})
	}
}
