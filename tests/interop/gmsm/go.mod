module pairingd/interop/gmsm

go 1.26.0

require github.com/emmansun/gmsm v0.29.8

require (
	golang.org/x/crypto v0.33.0 // indirect
	golang.org/x/sys v0.48.0 // indirect
)
