"""What a player could have done better, from the public record alone."""
