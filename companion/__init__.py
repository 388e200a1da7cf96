"""An unofficial companion to the card game Front Line No Komrades."""
