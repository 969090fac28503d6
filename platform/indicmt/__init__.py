"""Statistical machine translation for Indian languages."""
