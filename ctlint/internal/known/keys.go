package known

import "github.com/ctcrypto/ctcrypto/ctlint/internal/model"

var (
	secretTypes = set(`crypto/ed25519.PrivateKey crypto/ecdh.PrivateKey crypto/mldsa.PrivateKey
		crypto/mlkem.DecapsulationKey768 crypto/mlkem.DecapsulationKey1024`)

	// In these packages only the private key types have fields of these names.
	secretFields = set(`crypto/dsa.X crypto/ecdsa.D crypto/rsa.D crypto/rsa.Primes crypto/rsa.Precomputed
		crypto/rsa.Dp crypto/rsa.Dq crypto/rsa.Qinv crypto/rsa.CRTValues crypto/rsa.Exp crypto/rsa.Coeff`)
	publicFields = set("crypto/dsa.PublicKey crypto/ecdsa.PublicKey crypto/rsa.PublicKey")
)

// Signatures. They are public, as are public keys and what verification decides.
// Verifying takes variable time, but protocols do sign hashes of their known keys.
func init() {
	signing := all(safe(0, 2, 3), draws(1))
	def(on("crypto.Signer"), "Public", safe(0))
	def(on("crypto.Signer"), "Sign", safe(0, 1, 2, 3))
	def(on("crypto.MessageSigner"), "SignMessage", safe(0, 1, 2, 3))
	def("crypto.", "SignMessage", calls(0, "Sign", 1, 2, 3), calls(0, "SignMessage", 1, 2, 3))

	def("crypto/ed25519.", "GenerateKey", generates(result(1), 0))
	def("crypto/ed25519.", "NewKeyFromSeed", derivesKey(0))
	def("crypto/ed25519.", "Sign", safe(0, 1))
	def("crypto/ed25519.", "Verify", variesIfDeclared(0, 1, 2))
	def("crypto/ed25519.", "VerifyWithOptions", variesIfDeclared(0, 1, 2, 3))
	def(on("crypto/ed25519.PrivateKey"), "Seed", derivesKey(0))
	def(on("crypto/ed25519.PrivateKey"), "Sign", safe(0, 1, 2, 3))

	def("crypto/ecdsa.", "GenerateKey", safe(0), generates(result(0), 1))
	def("crypto/ecdsa.", "ParseRawPrivateKey", safe(0), derivesKey(1))
	def("crypto/ecdsa.", "Sign SignASN1", draws(0), safe(1, 2))
	def(on("*crypto/ecdsa.PrivateKey"), "Bytes ECDH", derivesKey(0))
	def(on("*crypto/ecdsa.PrivateKey"), "Sign", signing)
	def(on("*crypto/rsa.PrivateKey"), "Sign", signing)

	// Go 1.27 adds these.
	def("crypto/mldsa.", "GenerateKey", safe(0), yieldsKey)
	def("crypto/mldsa.", "NewPrivateKey", safe(0), derivesKey(1))
	def("crypto/mldsa.", "Verify", variesIfDeclared(0, 1, 2, 3))
	def(on("*crypto/mldsa.PrivateKey"), "Bytes", derivesKey(0))
	def(on("*crypto/mldsa.PrivateKey"), "PublicKey", safe(0))
	def(on("*crypto/mldsa.PrivateKey"), "Sign", safe(0, 1, 2, 3))
	def(on("*crypto/mldsa.PrivateKey"), "SignDeterministic", safe(0, 1, 2))

	for _, pkg := range []string{"crypto/ed25519", "*crypto/ecdsa", "*crypto/rsa", "*crypto/mldsa", "*crypto/ecdh"} {
		def(on(pkg+".PrivateKey"), "Public", safe(0))
		def(on(pkg+".PrivateKey"), "Equal", safe(0, 1))
	}

	// DSA computes with math/big.
	def("crypto/dsa.", "GenerateKey", safe(0), draws(1))
	def("crypto/dsa.", "Sign", draws(0), varies(1, 2))
}

// derivesKey makes the first result a key, which is marked if one of the operands is.
func derivesKey(from ...int) effect { return all(yieldsKey, computes(from...)) }

// generates puts a key made from a reader in a place.
func generates(to model.Place, r int) effect {
	return all(creates(to, model.Key), reads(r), gets(to, buffer))
}

// RSA. What it decrypts is taken for a key, since that is what it serves to send.
func init() {
	const rsa = "crypto/rsa."
	def(rsa, "GenerateKey", generates(result(0), 0), sized(1))
	def(rsa, "GenerateMultiPrimeKey", generates(result(0), 0), sized(1, 2))
	def(rsa, "DecryptOAEP", hashes(0), derivesKey(2, 3), safe(1, 4))
	def(rsa, "DecryptPKCS1v15", derivesKey(1, 2), safe(0))
	def(rsa, "DecryptPKCS1v15SessionKey", creates(pointee(3), model.Key), gets(pointee(3), 1, 2), safe(0))
	def(rsa, "SignPSS", draws(0), safe(1, 2, 3, 4))
	def(rsa, "SignPKCS1v15", safe(0, 1, 2, 3))
	def(rsa, "EncryptOAEP", hashes(0), draws(1), safe(2, 3, 4))
	def(rsa, "EncryptOAEPWithOptions", draws(0), safe(1, 2, 3))
	def(rsa, "EncryptPKCS1v15", draws(0), safe(1, 2))
	def(on("*"+rsa+"PrivateKey"), "Decrypt", derivesKey(0, 2), draws(1), safe(3))
	def(on("*"+rsa+"PrivateKey"), "Validate Precompute", safe(0))
	def(on("*"+rsa+"PublicKey"), "Size", safe(0))
	def(on("crypto.Decrypter"), "Decrypt", derivesKey(0, 2), safe(1, 3))
	def(on("crypto.Decrypter"), "Public", safe(0))
}

// Key agreement and encapsulation.
func init() {
	const ecdh, mlkem = "crypto/ecdh.", "crypto/mlkem."
	def(on(ecdh+"Curve"), "GenerateKey", safe(0), generates(result(0), 1))
	def(on(ecdh+"Curve"), "NewPrivateKey", safe(0), derivesKey(1))
	def(on("*"+ecdh+"PrivateKey"), "Bytes", derivesKey(0))
	for _, t := range []string{"*" + ecdh + "PrivateKey", ecdh + "KeyExchanger"} {
		def(on(t), "ECDH", derivesKey(0, 1))
		def(on(t), "PublicKey Curve", safe(0))
	}
	def("crypto/elliptic.", "GenerateKey", safe(0), generates(result(0), 1))

	for _, n := range []string{"768", "1024"} {
		def(mlkem, "GenerateKey"+n, yieldsKey)
		def(mlkem, "NewDecapsulationKey"+n, derivesKey(0))
		def(on("*"+mlkem+"DecapsulationKey"+n), "Bytes", derivesKey(0))
		def(on("*"+mlkem+"DecapsulationKey"+n), "Decapsulate", derivesKey(0, 1))
		def(on("*"+mlkem+"DecapsulationKey"+n), "EncapsulationKey Encapsulator", safe(0))
		def(on("*"+mlkem+"EncapsulationKey"+n), "Encapsulate", safe(0), yieldsKey)
		def("crypto/mlkem/mlkemtest.", "Encapsulate"+n, safe(0), derivesKey(1))
	}
	def(on("crypto.Encapsulator"), "Encapsulate", safe(0), yieldsKey)
	def(on("crypto.Decapsulator"), "Decapsulate", derivesKey(0, 1))
	def(on("crypto.Decapsulator"), "Encapsulator", safe(0))
}

// HPKE. No other package can implement its interfaces.
func init() {
	const hpke = "crypto/hpke."
	exchanges := func(key int) effect { return calls(key, "ECDH", outside) }
	decapsulates := func(key int) effect { return calls(key, "Decapsulate", outside) }
	def(hpke, "NewDHKEMPrivateKey", derivesKey(0), exchanges(0))
	def(hpke, "NewMLKEMPrivateKey", derivesKey(0), decapsulates(0))
	def(hpke, "NewHybridPrivateKey", derivesKey(0, 1), decapsulates(0), exchanges(1))
	def(on(hpke+"KEM"), "GenerateKey", safe(0), yieldsKey)
	def(on(hpke+"KEM"), "NewPrivateKey DeriveKeyPair", safe(0), derivesKey(1))
	def(on(hpke+"PrivateKey"), "Bytes", derivesKey(0))
	def(on(hpke+"PrivateKey"), "KEM PublicKey", safe(0))
	def(hpke, "Seal", safe(0, 1, 2, 3, 4))
	def(hpke, "NewSender", safe(0, 1, 2), gets(result(1), 3))
	def(hpke, "Open", getsDeclared(result(0), 0, 3, 4), safe(0, 1, 2))
	def(hpke, "NewRecipient", computes(0, 1, 4), safe(1, 2, 3))
	def(on("*"+hpke+"Sender"), "Seal", safe(0, 1, 2))
	def(on("*"+hpke+"Recipient"), "Open", getsDeclared(result(0), 0, 2), safe(1))
	def(on("*"+hpke+"Sender"), "Export", derivesKey(0, 1), sized(2))
	def(on("*"+hpke+"Recipient"), "Export", derivesKey(0, 1), sized(2))
}

// Certificates and key files. Parsing and marshalling a key use math/big, and
// encrypted PEM may use DES. With no directive there is no other way to load a key.
func init() {
	const x509 = "crypto/x509."
	def(x509, `ParsePKCS1PrivateKey ParsePKCS8PrivateKey ParseECPrivateKey
		MarshalPKCS1PrivateKey MarshalPKCS8PrivateKey MarshalECPrivateKey`, derivesKey(0), variesIfDeclared(0))
	def(x509, "DecryptPEMBlock", derivesKey(0, 1), variesIfDeclared(0, 1))
	def(x509, "EncryptPEMBlock", draws(0), varies(1, 4), variesIfDeclared(2, 3))
	def(x509, "CreateCertificate", draws(0), varies(1, 2, 3), signs(4))
	def(x509, "CreateCertificateRequest", draws(0), varies(1), signs(2))
	def(x509, "CreateRevocationList", draws(0), varies(1, 2), signs(3))
	def(on("*"+x509+"Certificate"), "CreateCRL", draws(1), varies(0, 3, 4, 5), signs(2))
}

// configures uses the tls.Config at a path from an argument. It may hold a
// private key, which serves only to sign or decrypt.
func configures(arg int, path string) effect {
	return all(later, field(arg, path+"Certificates.PrivateKey", signs),
		field(arg, path+"GetCertificate", hook(1)), field(arg, path+"GetClientCertificate", hook(1)),
		field(arg, path+"GetConfigForClient", hook(1)), field(arg, path+"VerifyConnection", hook(1)),
		field(arg, path+"VerifyPeerCertificate", hook(2)),
		field(arg, path+"WrapSession", hook(2)), field(arg, path+"UnwrapSession", hook(2)))
}

// TLS.
func init() {
	const tls = "crypto/tls."
	def(tls, "X509KeyPair", varies(0, 1)) // decodes PEM through a table
	def(tls, "Client Server", calls(0, "Read", outside), calls(0, "Write", outside), configures(1, ""))
	def(tls, "NewListener", calls(0, "Accept"), configures(1, ""))
	def(tls, "Dial Listen", escapes(0, 1), configures(2, ""))
	def(tls, "DialWithDialer", escapes(0, 1, 2), configures(3, ""))
	def(tls, "QUICClient QUICServer", configures(0, "TLSConfig."))
	def(on("*"+tls+"Dialer"), "Dial", configures(0, "Config."), escapes(1, 2))
	def(on("*"+tls+"Dialer"), "DialContext", configures(0, "Config."), safe(1), escapes(2, 3))
	def(on("*"+tls+"Config"), "Clone", shares(result(0), 0))
	def(on("*"+tls+"Config"), "SetSessionTicketKeys", safe(0, 1))
	def(on("*"+tls+"Config"), "BuildNameToCertificate", safe(0))
	def(on("*"+tls+"ClientHelloInfo"), "SupportsCertificate", safe(0, 1))
	def(on("*"+tls+"CertificateRequestInfo"), "SupportsCertificate", safe(0, 1))
	def(on("*"+tls+"Conn"), "Write", safe(0, 1))
	def(on("*"+tls+"Conn"), "Read", safe(0), creates(pointee(1), model.Entropy))
	def(on("*"+tls+"ConnectionState"), "ExportKeyingMaterial", derivesKey(0, 1, 2), sized(3))
}
