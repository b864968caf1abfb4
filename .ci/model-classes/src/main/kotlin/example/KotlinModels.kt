package example

import dev.deliverysdk.DeliveryClient
import dev.deliverysdk.content.Codename
import dev.deliverysdk.query.Query
import java.time.Instant

@Codename("person")
data class Plain(
    @Codename("first_name") val given: String,
    @field:Codename("last_name") val family: String,
    @get:Codename("age") val years: Int,
    val motto: String,
) {
    constructor(given: String, family: String, years: Int, motto: String, title: String) :
        this("$title $given", family, years, motto)

    val initial = given.take(1)
    val shouted by lazy { given.uppercase() }
}

@JvmRecord
@Codename("person")
data class AsRecord(@Codename("first_name") val given: String, val motto: String?, val height: Int = 170)

@Codename("person")
data class Nullable(val firstName: String?, val motto: String?, val height: Int?, val born: Instant?)

@Codename("person")
data class Defaults(
    val firstName: String = "Nobody",
    val motto: String = "$firstName has none",
    val age: Long = 1,
    val height: Double = 1.7,
)

@Codename("person")
class Mutable {
    lateinit var firstName: String
    var motto: String? = "unset"
    @Transient var selected = false
}

@Codename("person") data class Editable(@Codename("friends") var isFriendOf: List<String>)

sealed interface Contact

@Codename("person")
data class Friend(val firstName: String, val friends: List<Contact>) : Contact

data class Place(val lat: Double, var isPrivate: Boolean, val zoom: Int = 12, val label: String?)

@Codename("person") data class Resident(val home: Place)

@Codename("person") data class Dated(val born: Instant)

@Codename("person") data class Measured(val age: Int = 0, val height: Int)

@JvmInline value class Name(val text: String)

@Codename("person") data class Wrapped(val firstName: Name)

private inline fun <reified T : Any> DeliveryClient.ada(): T = fetch(Query.item("ada", T::class.java))

private fun same(actual: Any?, expected: Any?) = check(actual == expected) { "$actual is not $expected" }

private fun fails(message: String, call: () -> Any) {
    val failure = runCatching(call).exceptionOrNull()
    check(message in failure?.message.orEmpty()) { "$failure does not say $message" }
}

fun checkWith(client: DeliveryClient) {
    same(client.ada<Plain>(), Plain("Ada", "Example", 36, ""))
    same(client.ada<AsRecord>(), AsRecord("Ada", null, 170))
    same(client.ada<Nullable>(), Nullable("Ada", null, null, null))
    same(client.ada<Defaults>(), Defaults("Ada", "Ada has none", 36, 1.7))
    same(client.ada<Mutable>().run { firstName to motto }, "Ada" to null)
    same(client.ada<Editable>(), Editable(listOf("bob")))
    same(client.ada<Resident>().home, Place(51.5, true, 12, null))

    val bob = client.ada<Friend>().friends.single() as Friend
    same(bob.friends, listOf(bob))
    same(bob.toString(), "Friend(firstName=Bob, friends=[bob])")

    fails("Dated.born: element \"born\" of item \"ada\" is empty") { client.ada<Dated>() }
    fails("Measured.height: element \"height\" of item \"ada\" is empty") { client.ada<Measured>() }
    fails("takes a value class") { client.ada<Wrapped>() }
}
